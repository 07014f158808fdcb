// One game as its page sees it: the game, this browser's seat in it, and the requests that change them.
import { atom, type ReadableAtom } from "nanostores";
import type { Game, SeatLink, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { isErased } from "../../game/summary.ts";
import { ApiError, hasCode, mayWorkLater, PageError } from "./errors.ts";
import { ownSeatsIn, wasOwnGame } from "./games.ts";
import { currentIdentity, identity, playerKey } from "./identity.ts";
import type { Closure } from "./live.ts";
import { dropPass, keepPass, passesIn, type SeatId } from "./passes.ts";
import {
  type Credential,
  credentialsFor,
  isSameCredential,
  keepSideInThisTab,
  type SeatEffects,
} from "./seat-access.ts";
import { noteServerTime } from "./server-time.ts";
import { onOtherTabWrite } from "./storage.ts";

/** A seat that this page holds. `token` is the player's key, or else the token of the seat's link. */
export type HeldSeat = SeatId & { token: string; byKey: boolean };

export interface SessionState {
  game?: Game;
  /** A spectator has none. */
  me?: HeldSeat;
  seat?: SeatView;
  /** The link in the page's address has yet to be checked. */
  isLinkUnchecked?: boolean;
  /** It has been settled that this browser has no seat here. */
  isSpectator?: boolean;
  /** It has been settled that the seat is not that of this browser's player, if it has one. */
  isGuest?: boolean;
  online: boolean;
  closure?: Closure;
  /** The opponent has the game open. */
  isOpponentThere?: boolean;
  /** A quick game's moves may come late. */
  isLagging?: boolean;
  /** Why there is no game to show. */
  gone?: Error;
  /** What the player must know of their seat. */
  warning?: Error;
}

/** A call to one of the game's routes, given what names the game and the seat. */
export type SeatRequest<Answer> = (asSeat: {
  params: { id: string };
  token: string;
  color?: Color;
  seen: string;
}) => Promise<Answer>;

export interface SessionActions {
  /** Makes a request as this seat. */
  request<Answer>(send: SeatRequest<Answer>): Promise<Answer>;
  /** Makes a request, and shows the game that comes back. */
  changeGame(send: SeatRequest<Game>): Promise<void>;
  /** Makes a request, and shows the seat that comes back. */
  changeSeat(send: SeatRequest<SeatView>): Promise<void>;
  /** Shows a game, unless a newer one is shown. */
  showGame(game: Game): void;
  /** Takes a seat that this browser has just been given: by the player's key, or by a `token` that is known to work. */
  sitDown(seat: Pick<SeatLink, "color"> & { token?: string }): void;
  refresh(): Promise<void>;
}

/** A session once there is a game to show. */
export type Session = SessionState & SessionActions & { game: Game };

export interface SessionStore {
  state: ReadableAtom<SessionState>;
  actions: SessionActions;
}

const ignore = (): undefined => undefined;

/** An outage begins and ends with no new version, since nothing can be written. */
const tellsOfOutage = (game: Game, shown: Game): boolean =>
  game.version === shown.version && game.unavailable !== shown.unavailable;

/** Follows a game for as long as the page lasts. `address` has the token or the side that the page was opened with. */
export function openSession(id: string, address: Partial<Credential>, effects: SeatEffects): SessionStore {
  const store = atom<SessionState>({ online: true });
  const state = (): SessionState => store.get();
  const set = (changes: Partial<SessionState>): void => store.set({ ...state(), ...changes });
  let link = address.token;
  /** Once this page has held a side, it never changes to the other. */
  let held = address.color;
  let refused: Credential[] = [];
  let inUse: Credential | undefined;
  let unwatch: (() => void) | undefined;
  /** Whether a seat that this browser had, or was offered, has been refused. */
  let hasLostLink = false;
  // A seat has no version, so an answer counts only if nothing newer has been heard since it was asked for.
  const seatNews = { asked: 0, shown: 0 };

  const isRefused = (credential: Credential): boolean => refused.some((other) => isSameCredential(other, credential));

  function heldSeat({ token, color }: Credential): HeldSeat | undefined {
    return color && { id, color, token, byKey: token === playerKey() };
  }

  function watch(): void {
    const credential = inUse;
    unwatch?.();
    unwatch = effects.watch({
      ...credential,
      onGame: showGame,
      onSeat: (view) => expectSeat()(view),
      onSeatStale: checkSeat,
      onRefused: () => refuse(credential!).catch(ignore),
      onPresence: (isOpponentThere) => isOpponentThere === state().isOpponentThere || set({ isOpponentThere }),
      onLag: (isLagging) => isLagging === !!state().isLagging || set({ isLagging }),
      onServerTime: noteServerTime,
      onConnection(online, closure) {
        if (online !== state().online || closure?.code !== state().closure?.code) set({ online, closure });
      },
      onGone: (problem) => set({ gone: new ApiError(problem) }),
    });
  }

  /** Takes up the best of this browser's credentials that has not been refused. */
  function choose(): void {
    const next = credentialsFor(id, link, held).find((credential) => !isRefused(credential));
    if (unwatch && isSameCredential(next, inUse)) return;
    inUse = next;
    const me = next && heldSeat(next);
    const seat = me?.color === state().seat?.color ? state().seat : undefined;
    set({ me, seat, isLinkUnchecked: !!link, isSpectator: false, isGuest: false, ...(next && { warning: undefined }) });
    watch();
  }

  function showGame(game: Game): void {
    const shown = state().game;
    if (shown && game.version <= shown.version && !tellsOfOutage(game, shown)) return;
    set({ game });
    if (!inUse && !state().isSpectator) void settleAsSpectator().catch(ignore);
  }

  /** Looks in the last places where a seat may be, and says why one that this browser had is gone. */
  async function settleAsSpectator(): Promise<void> {
    const { game } = state();
    if (!game) return;
    const hadSeat = !isErased(game) && (wasOwnGame(id) || !!held);
    await effects.checkIdentity(hadSeat);
    const [before] = game.previous && !held ? passesIn(game.previous) : [];
    // A notification of a rematch may reach a browser that has only the link to the game before.
    const rematch = before && (await effects.readSeat(before).then(({ rematch }) => rematch, ignore));
    link ??= rematch && !isRefused({ token: rematch.token }) ? rematch.token : undefined;
    choose();
    if (inUse) return;
    const isKeyLost = hadSeat && currentIdentity().status === "refused";
    const why = isKeyLost ? "seatLost.key" : hasLostLink && !isErased(game) ? "seatLost.link" : undefined;
    set({ isSpectator: true, warning: why && new PageError(why) });
  }

  function expectSeat(): (view: SeatView) => void {
    const asked = inUse;
    const turn = ++seatNews.asked;
    return (seat) => {
      if (!asked || !inUse || turn < seatNews.shown || (inUse.color ?? seat.color) !== seat.color) return;
      if (!isSameCredential(asked, inUse) && !inUse.color) return;
      seatNews.shown = turn;
      [link, held, inUse] = [undefined, seat.color, { token: inUse.token, color: seat.color }];
      keepSideInThisTab(id, seat.color);
      const me = heldSeat(inUse)!;
      const isUnsaved = !me.byKey && !keepPassOf(me, seat);
      effects.showToken(isUnsaved ? me.token : undefined);
      set({ me, seat, isLinkUnchecked: false, warning: isUnsaved ? new PageError("gamePage.unsaved") : undefined });
      if (!me.byKey && !state().isGuest) void settleWhose(me, seat).catch(ignore);
    };
  }

  function keepPassOf({ color, token }: HeldSeat, { hasPlayer }: SeatView): boolean {
    const name = state().game?.players[color]?.name;
    return keepPass({ id, color, token, name, status: hasPlayer ? "owned" : "free", openedAt: Date.now() });
  }

  /** A seat that was opened by its link may be that of this browser's player, who then needs the link no more. */
  async function settleWhose(me: HeldSeat, { hasPlayer }: SeatView): Promise<void> {
    if (hasPlayer) await effects.checkIdentity(false);
    const key = hasPlayer ? playerKey() : undefined;
    const byKey = key && { id, token: key, color: me.color };
    const isOwn = byKey && (ownSeatsIn(id).some(({ color }) => color === me.color) || (await opens(byKey)));
    if (inUse?.token !== me.token) return;
    if (!isOwn) return set({ isGuest: true });
    // The socket stays as it is, since the link opens the same seat.
    inUse = { token: byKey.token, color: me.color };
    dropPass(me);
    effects.showToken(undefined);
    set({ me: heldSeat(inUse), isGuest: false, warning: undefined });
  }

  const opens = (credential: Credential): Promise<boolean> =>
    effects.readSeat({ id, ...credential }).then(
      () => true,
      (error) => (hasCode(error, "unauthorized") ? false : Promise.reject(error)),
    );

  async function checkSeat(): Promise<void> {
    const credential = inUse;
    if (!credential) return;
    const takeSeat = expectSeat();
    try {
      takeSeat(await effects.readSeat({ id, ...credential }));
    } catch (error) {
      if (!hasCode(error, "unauthorized")) throw error;
      if (credential === inUse) await refuse(credential);
    }
  }

  async function refuse(credential: Credential): Promise<void> {
    const { token } = credential;
    const isLink = !token.startsWith("pk_");
    // The link may have been replaced from here, with the answer lost.
    const replacement = isLink
      ? await effects
          .resumeReplacement(token)
          ?.catch((error) => (mayWorkLater(error) ? Promise.reject(error) : undefined))
      : undefined;
    refused.push(isLink ? { token } : credential);
    if (replacement && !state().me?.byKey) return sitDown(replacement);
    if (link === token) {
      link = undefined;
      effects.showToken(undefined);
    }
    // An erased game refuses every token, and stays among this browser's games.
    const { game } = state();
    if (isLink && !game?.result) for (const pass of passesIn(id)) dropPass(pass, token);
    hasLostLink ||= isLink;
    // The page may have gone on to the key, while its socket still showed the link.
    if (inUse && inUse.token !== token) return watch();
    choose();
    if (!inUse) await settleAsSpectator();
  }

  function sitDown({ color, token }: Parameters<SessionActions["sitDown"]>[0]): void {
    [link, held] = [token, color];
    if (!token) refused = refused.filter((credential) => credential.token !== playerKey());
    // The socket may have shown the key before the seat was theirs, and be about to refuse it.
    inUse = undefined;
    choose();
    set({ me: heldSeat({ token: token ?? playerKey() ?? "", color }), isLinkUnchecked: false });
  }

  /** This browser has a new key or none, or another tab has taken or left a seat. */
  function reconsider(): void {
    const { me, seat } = state();
    choose();
    if (!inUse) void settleAsSpectator().catch(ignore);
    else if (me && seat && !me.byKey) void settleWhose(me, seat).catch(ignore);
  }

  async function refresh(): Promise<void> {
    showGame(await effects.readGame());
    await checkSeat();
  }

  async function request<Answer>(send: SeatRequest<Answer>): Promise<Answer> {
    const shown = (): string => JSON.stringify([state().game?.version, state().seat]);
    const { token = "", color, byKey } = state().me ?? {};
    const asSeat = { params: { id }, token, color: byKey ? color : undefined, seen: shown() };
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

  choose();
  const { game: first, seat: firstSeat } = effects.headStart ?? {};
  if (first) showGame(first);
  const takeFirstSeat = expectSeat();
  void firstSeat?.then((seat) => seat && takeFirstSeat(seat));
  let key = playerKey();
  identity.listen(() => {
    if (key === playerKey()) return;
    key = playerKey();
    reconsider();
  });
  onOtherTabWrite("pass", () => state().me?.byKey || reconsider());
  onOtherTabWrite("games", () => !inUse && !state().game?.result && ownSeatsIn(id)[0] && sitDown(ownSeatsIn(id)[0]!));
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
