// The game page's state. It needs no DOM, and takes the network from its caller.
import type { Game, SeatLink, SeatView } from "../../api/index.ts";
import { PLAY } from "../../text/game-page.ts";
import { hasCode, unlessDone } from "./api.ts";
import { say } from "./language.ts";
import { followSeats, forgetSeat, keepRematch, keepSeat, type SavedSeat, seatsIn } from "./seats.ts";
import { seekSeat } from "./seek-seat.ts";
import type { Finding, SeatRequest, SessionEffects, SessionState, SessionStore } from "./session-types.ts";
import { follow, load, save } from "./storage.ts";

const ignore = (): undefined => undefined;

/** An outage begins and ends with no new version, since nothing can be written. */
const tellsOfOutage = (game: Game, shown: Game): boolean =>
  game.version === shown.version && game.unavailable !== shown.unavailable;

export function createSession(id: string, linkToken: string | undefined, effects: SessionEffects): SessionStore {
  const refused = new Set<string>();
  let state: SessionState = { me: savedSeat(), unchecked: linkToken, online: true };
  let listener: ((state: SessionState) => void) | undefined;
  let unwatch: (() => void) | undefined;
  let unsaved = false;
  let searched = false;
  let searches = 0;
  let held = state.me?.color;
  let offeredToken: string | undefined;
  // A seat has no version, so an answer counts only if nothing newer has been heard since it was asked for.
  const seatNews = { asked: 0, shown: 0 };

  const tokenInUse = (): string | undefined => state.unchecked ?? state.me?.token;

  /** With both seats in one browser, each tab keeps the one that it opened. */
  function savedSeat(color = load(`side.${id}`)): SavedSeat | undefined {
    const seats = seatsIn(id);
    const seat = seats.find((saved) => saved.color === color) ?? seats[0];
    return seat && !refused.has(seat.token) ? seat : undefined;
  }

  function set(changes: Partial<SessionState>): void {
    const before = tokenInUse();
    state = { ...state, ...changes };
    held = state.me?.color ?? held;
    if (!listener) return;
    if (tokenInUse() !== before) watch();
    listener(state);
  }

  function watch(): void {
    unwatch?.();
    unwatch = effects.watch({
      token: tokenInUse(),
      onGame: takeGame,
      onSeat: (view) => expectSeat()(view),
      onSeatStale: checkSeat,
      onConnection: (online) => online === state.online || set({ online }),
      onGone: (gone) => set({ gone }),
    });
  }

  function takeGame(game: Game): void {
    if (state.game && game.version <= state.game.version && !tellsOfOutage(game, state.game)) return;
    set({ game });
    void search();
  }

  function expectSeat(): (view: SeatView) => void {
    const token = tokenInUse();
    const turn = ++seatNews.asked;
    return (seat) => {
      if (!token || token !== tokenInUse()) return;
      if (state.unchecked) sitDown({ color: seat.color, token });
      keepRematch(seat);
      if (turn < seatNews.shown) return;
      seatNews.shown = turn;
      set({ seat });
      if (seat.hasPlayer || offeredToken === token) return;
      offeredToken = token;
      effects.takeIn({ id, color: seat.color, token });
    };
  }

  function sitDown({ color, token }: Pick<SeatLink, "color" | "token">): void {
    unsaved = !keepSeat({ id, color, token });
    save(`side.${id}`, color);
    effects.showToken(unsaved ? token : undefined);
    const seat = state.seat?.color === color ? state.seat : undefined;
    set({ me: { id, color, token }, seat, unchecked: undefined, notice: unsaved ? say(PLAY.unsaved) : undefined });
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
      const { message } = error as Error;
      if (state.unchecked) await dropLink(token, message);
      else await loseSeat(state.me!, message);
    }
  }

  async function dropLink(token: string, why: string): Promise<void> {
    effects.showToken(undefined);
    refused.add(token);
    set({ unchecked: undefined });
    if (state.me?.token === token) await loseSeat(state.me, why);
    else searchAgain(why);
  }

  async function loseSeat(lost: SavedSeat, why: string): Promise<void> {
    // The token may have been replaced from here, with the answer lost, or from another tab.
    const replacement = await effects.resumeReplacement(lost.token)?.catch((error) => {
      if (hasCode(error, "unreachable", "internal", "unavailable", "rate_limited")) throw error;
    });
    refused.add(lost.token);
    if (lost.token !== tokenInUse()) return;
    const newer = replacement ?? savedSeat(lost.color);
    if (newer?.color === lost.color) return sitDown(newer);
    // An erased game refuses every token, and stays in the list.
    const isOver = !!state.game?.result;
    if (!isOver) forgetSeat(lost);
    set({ me: undefined, seat: undefined, notice: undefined });
    searchAgain(isOver ? undefined : why);
  }

  /** Looks once for a seat that this browser has no token for. `excuse` is shown if there is none. */
  async function search(excuse?: string): Promise<void> {
    const { game } = state;
    if (!game || tokenInUse() || searched) return;
    searched = true;
    const turn = ++searches;
    const { seat, why = excuse } = await seekSeat({ game, refused, held }, effects).catch((): Finding => {
      searched = false;
      return {};
    });
    if (tokenInUse() || turn !== searches) return;
    if (seat) sitDown(seat);
    else if (why) set({ notice: why });
  }

  function searchAgain(excuse?: string): void {
    searched = false;
    void search(excuse);
  }

  function followOtherTab(): void {
    const { me, unchecked } = state;
    if (unchecked || unsaved) return;
    const saved = savedSeat(me?.color);
    if (!me) {
      if (saved) set({ me: saved, notice: undefined });
    } else if (saved?.color !== me.color) {
      set({ me: undefined, seat: undefined });
      searchAgain();
    } else if (saved.token !== me.token) {
      // The token in use gives way only if the server refuses it.
      checkSeat().catch(ignore);
    }
  }

  async function refresh(): Promise<void> {
    takeGame(await effects.readGame());
    await checkSeat();
  }

  async function request<Answer>(send: SeatRequest<Answer>): Promise<Answer> {
    try {
      return await send({ params: { id }, token: state.me?.token ?? "" });
    } catch (error) {
      // A refusal often means that this tab is behind.
      if (!hasCode(error, "unreachable")) await refresh().catch(ignore);
      throw error;
    }
  }

  /** A lost answer is no failure if the game or the seat shows that the request was carried out. */
  function change<Answer>(send: SeatRequest<Answer>, show: (answer: Answer) => void): Promise<void> {
    const before = state;
    return request(send).then(show, (error) =>
      unlessDone(error, async (sent) => {
        const { seatShows } = await import("./lost-answer.ts");
        if (!seatShows(sent, before, state)) await refresh();
        return seatShows(sent, before, state);
      }),
    );
  }

  return {
    state: () => state,
    actions: {
      request,
      changeGame: (send) => change(send, takeGame),
      changeSeat: (send) => change(send, expectSeat()),
      changeLink: (send) => change(send, sitDown),
      sitDown,
      refresh,
    },
    start(onChange) {
      listener = onChange;
      watch();
      const unfollow = followSeats(followOtherTab);
      const unfollowKey = follow("player", (player) => player && searchAgain());
      return () => {
        listener = undefined;
        unfollowKey();
        unwatch?.();
        unfollow();
      };
    },
  };
}
