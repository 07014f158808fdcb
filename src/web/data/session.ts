// One game as its page sees it: the game, this browser's seat in it, and the requests that change them.
import { atom, type ReadableAtom } from "nanostores";
import type { Game, SeatLink, SeatView } from "../../api/index.ts";
import { api, unanswered } from "./api.ts";
import { ApiError, hasCode, mayWorkLater, PageError } from "./errors.ts";
import { type Finding, findSeat, type SeatSearch } from "./find-seat.ts";
import { playerKey } from "./identity.ts";
import { say } from "./language.ts";
import { type Watcher, watchGame } from "./live.ts";
import { offerSeats } from "./read-games.ts";
import {
  forgetSeat,
  keepRematch,
  keepSeat,
  keepSideInThisTab,
  markOffered,
  readSeat,
  type SavedSeat,
  seatsIn,
  sideInThisTab,
} from "./seats.ts";
import { onOtherTabWrite } from "./storage.ts";

export interface SessionState {
  game?: Game;
  /** A spectator has none. */
  me?: SavedSeat;
  seat?: SeatView;
  /** A link's token is checked before it is kept, so that an old link cannot push out a good one. */
  unchecked?: string;
  /** It has been settled whether this browser has a seat here, for a game that it had no token for. */
  isSearched?: boolean;
  online: boolean;
  /** When the site will answer again, if it has spent its day's quota. */
  restsUntil?: number;
  /** The opponent has the game open. */
  isOpponentThere?: boolean;
  /** Add it to this device's time to get the server's. */
  clockOffset?: number;
  /** Why there is no game to show. */
  gone?: Error;
  /** What the player must know of their seat. */
  warning?: Error;
}

/** A call to one of the game's routes, given what names the game and the seat. */
export type SeatRequest<Answer> = (asSeat: { params: { id: string }; token: string; seen: string }) => Promise<Answer>;

export interface SessionActions {
  /** Makes a request as this seat. */
  request<Answer>(send: SeatRequest<Answer>): Promise<Answer>;
  /** Makes a request, and shows the game that comes back. */
  changeGame(send: SeatRequest<Game>): Promise<void>;
  /** Makes a request, and shows the seat that comes back. */
  changeSeat(send: SeatRequest<SeatView>): Promise<void>;
  /** Shows a game, unless a newer one is shown. */
  showGame(game: Game): void;
  /** Takes a token that is known to work. */
  sitDown(link: Pick<SeatLink, "color" | "token">): void;
  refresh(): Promise<void>;
}

/** A session once there is a game to show. */
export type Session = SessionState & SessionActions & { game: Game };

export interface SessionStore {
  state: ReadableAtom<SessionState>;
  actions: SessionActions;
}

/** What a session needs of the network and of its page. */
export interface SessionEffects {
  findSeat(search: SeatSearch): Promise<Finding>;
  /** Adds a seat that has no player to the games of this browser's. */
  offerSeat(seat: SavedSeat): void;
  readGame(): Promise<Game>;
  readSeat(seat: Omit<SavedSeat, "color">): Promise<SeatView>;
  /** Repeats a replacement of the link whose answer was lost, if there is one. */
  resumeReplacement(token: string): Promise<SeatLink> | undefined;
  watch(watcher: Omit<Watcher, "url" | "lang">): () => void;
  /** Puts a token in the page's address, or takes it out. */
  showToken(token: string | undefined): void;
}

export function networkEffects(id: string, origin: string): Omit<SessionEffects, "showToken"> {
  const replacing = "POST /api/games/{id}/seat/token";
  const params = { id };
  return {
    readGame: () => api("GET /api/games/{id}", { params }),
    readSeat,
    findSeat,
    offerSeat(seat) {
      markOffered([seat], false);
      void offerSeats();
    },
    resumeReplacement: (token) => unanswered(replacing, params) && api(replacing, { params, token }),
    watch: (watcher) => watchGame({ ...watcher, url: `${origin}/api/games/${id}`, lang: say.lang }),
  };
}

/**
 * Someone who comes to a rematch from a notification may have only the seat of the game before. The token that it
 * hands out may have been replaced since, so it is tried before it is kept.
 */
async function inherited({ game, refused }: SeatSearch, effects: SessionEffects): Promise<SavedSeat | undefined> {
  const [before] = game.previous ? seatsIn(game.previous) : [];
  if (!before) return undefined;
  try {
    const { rematch } = await effects.readSeat(before);
    if (!rematch || refused.has(rematch.token)) return undefined;
    await effects.readSeat(rematch);
    return rematch;
  } catch (error) {
    if (hasCode(error, "unreachable")) throw error;
    return undefined;
  }
}

/** Asks the player's list, and as a last resort the game before. It fails if it is worth trying again. */
async function seekSeat(search: SeatSearch, effects: SessionEffects): Promise<Finding> {
  const [listed] = await Promise.allSettled([effects.findSeat(search)]);
  const finding = listed.status === "fulfilled" ? listed.value : {};
  const seat = finding.seat ?? (await inherited(search, effects));
  if (!seat && listed.status === "rejected") throw listed.reason;
  return { ...finding, seat };
}

const ignore = (): undefined => undefined;

/** An outage begins and ends with no new version, since nothing can be written. */
const tellsOfOutage = (game: Game, shown: Game): boolean =>
  game.version === shown.version && game.unavailable !== shown.unavailable;

/** Follows a game, and the other tabs, for as long as the page lasts. */
export function openSession(id: string, linkToken: string | undefined, effects: SessionEffects): SessionStore {
  const refused = new Set<string>();
  const store = atom<SessionState>({ me: savedSeat(), unchecked: linkToken, online: true });
  const state = (): SessionState => store.get();
  let unwatch: (() => void) | undefined;
  let searched = false;
  let searches = 0;
  let held = state().me?.color;
  let offeredToken: string | undefined;
  // A seat has no version, so an answer counts only if nothing newer has been heard since it was asked for.
  const seatNews = { asked: 0, shown: 0 };

  const tokenInUse = (): string | undefined => state().unchecked ?? state().me?.token;

  function savedSeat(color = sideInThisTab(id)): SavedSeat | undefined {
    const seats = seatsIn(id);
    const seat = seats.find((saved) => saved.color === color) ?? seats[0];
    return seat && !refused.has(seat.token) ? seat : undefined;
  }

  function set(changes: Partial<SessionState>): void {
    const before = tokenInUse();
    store.set({ ...state(), ...changes });
    held = state().me?.color ?? held;
    if (tokenInUse() !== before) watch();
  }

  function watch(): void {
    unwatch?.();
    unwatch = effects.watch({
      token: tokenInUse(),
      onGame: showGame,
      onSeat: (view) => expectSeat()(view),
      onSeatStale: checkSeat,
      onPresence: (isOpponentThere) => isOpponentThere === !!state().isOpponentThere || set({ isOpponentThere }),
      onClockOffset: (clockOffset) => set({ clockOffset }),
      onConnection(online, restsUntil) {
        if (online !== state().online || restsUntil !== state().restsUntil) set({ online, restsUntil });
      },
      onGone: (problem) => set({ gone: new ApiError(problem) }),
    });
  }

  function showGame(game: Game): void {
    const shown = state().game;
    if (shown && game.version <= shown.version && !tellsOfOutage(game, shown)) return;
    set({ game });
    void search();
  }

  function expectSeat(): (view: SeatView) => void {
    const token = tokenInUse();
    const turn = ++seatNews.asked;
    return (seat) => {
      if (!token || token !== tokenInUse()) return;
      if (state().unchecked) sitDown({ color: seat.color, token });
      keepRematch(seat);
      if (turn < seatNews.shown) return;
      seatNews.shown = turn;
      set({ seat });
      if (seat.hasPlayer || offeredToken === token) return;
      offeredToken = token;
      effects.offerSeat({ id, color: seat.color, token });
    };
  }

  function sitDown({ color, token }: Pick<SeatLink, "color" | "token">): void {
    const isUnsaved = !keepSeat({ id, color, token });
    keepSideInThisTab(id, color);
    effects.showToken(isUnsaved ? token : undefined);
    const seat = state().seat?.color === color ? state().seat : undefined;
    set({
      me: { id, color, token },
      seat,
      unchecked: undefined,
      warning: isUnsaved ? new PageError("gamePage.unsaved") : undefined,
    });
  }

  async function checkSeat(): Promise<void> {
    const token = tokenInUse();
    if (!token) return;
    const takeSeat = expectSeat();
    try {
      takeSeat(await effects.readSeat({ id, token }));
    } catch (error) {
      if (!hasCode(error, "unauthorized")) throw error;
      if (token !== tokenInUse()) return;
      if (state().unchecked) await dropLink(token, error as Error);
      else await loseSeat(state().me!, error as Error);
    }
  }

  async function dropLink(token: string, why: Error): Promise<void> {
    effects.showToken(undefined);
    refused.add(token);
    set({ unchecked: undefined });
    if (state().me?.token === token) await loseSeat(state().me!, why);
    else searchAgain(why);
  }

  async function loseSeat(lost: SavedSeat, why: Error): Promise<void> {
    // The token may have been replaced from here, with the answer lost, or from another tab.
    const replacement = await effects.resumeReplacement(lost.token)?.catch((error) => {
      if (mayWorkLater(error)) throw error;
    });
    refused.add(lost.token);
    if (lost.token !== tokenInUse()) return;
    const newer = replacement ?? savedSeat(lost.color);
    if (newer?.color === lost.color) return sitDown(newer);
    // An erased game refuses every token, and stays in the list.
    const isOver = !!state().game?.result;
    if (!isOver) forgetSeat(lost);
    set({ me: undefined, seat: undefined, warning: undefined });
    searchAgain(isOver ? undefined : why);
  }

  /** Looks once for a seat that this browser has no token for. `excuse` is shown if there is none. */
  async function search(excuse?: Error): Promise<void> {
    const { game } = state();
    if (!game || tokenInUse() || searched) return;
    searched = true;
    const turn = ++searches;
    const { seat, why = excuse } = await seekSeat({ game, refused, held }, effects).catch((): Finding => {
      searched = false;
      return {};
    });
    if (tokenInUse() || turn !== searches) return;
    if (seat) sitDown(seat);
    else set({ isSearched: true, ...(why && { warning: why }) });
  }

  function searchAgain(excuse?: Error): void {
    searched = false;
    void search(excuse);
  }

  function followOtherTab(): void {
    const { me, unchecked } = state();
    if (unchecked) return;
    const saved = savedSeat(me?.color);
    if (!me) {
      if (saved) set({ me: saved, warning: undefined });
    } else if (saved?.color !== me.color) {
      set({ me: undefined, seat: undefined });
      searchAgain();
    } else if (saved.token !== me.token) {
      // The token in use gives way only if the server refuses it.
      checkSeat().catch(ignore);
    }
  }

  async function refresh(): Promise<void> {
    showGame(await effects.readGame());
    await checkSeat();
  }

  async function request<Answer>(send: SeatRequest<Answer>): Promise<Answer> {
    const shown = (): string => JSON.stringify([state().game?.version, state().seat]);
    const asSeat = { params: { id }, token: state().me?.token ?? "", seen: shown() };
    try {
      return await send(asSeat).catch((error) => {
        // News has come meanwhile, so the server is there, and the news may be this very change.
        if (hasCode(error, "unreachable") && shown() !== asSeat.seen) return send(asSeat);
        throw error;
      });
    } catch (error) {
      // A refusal often means that this tab is behind.
      if (!hasCode(error, "unreachable")) await refresh().catch(ignore);
      throw error;
    }
  }

  watch();
  onOtherTabWrite("seat", followOtherTab);
  onOtherTabWrite("player", () => playerKey() && searchAgain());
  return {
    state: store,
    actions: {
      request,
      changeGame: (send) => request(send).then(showGame),
      changeSeat: (send) => request(send).then(expectSeat()),
      showGame,
      sitDown,
      refresh,
    },
  };
}
