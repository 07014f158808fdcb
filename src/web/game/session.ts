import { useEffect, useRef, useState } from "preact/hooks";
import type { Game, Route, SeatLink, SeatView } from "../../api/index.ts";
import { PLAY } from "../../text/game-page.ts";
import { setFragment, tokenInFragment } from "../client/address.ts";
import { api, hasCode, pendingAttempt, postIdempotent } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { watchGame } from "../client/live.ts";
import { forgetSeat, keepRematch, keepSeat, readSeat, type SavedSeat, seatsIn } from "../client/seats.ts";
import { load, save } from "../client/storage.ts";

/** This browser's view of one game. */
export interface Session {
  game: Game;
  /** Missing for a spectator. */
  me: SavedSeat | undefined;
  seat: SeatView | undefined;
  /** Calls one of the game's routes as this seat, and takes in the game or seat that comes back. */
  act<Answer>(method: string, path: string, body?: object): Promise<Answer>;
  sitDown(link: Pick<SeatLink, "color" | "token">): void;
  refresh(): Promise<void>;
}

export interface Connection {
  session: Session | undefined;
  online: boolean;
  /** Why there is no game to show. */
  gone: string;
  notice: string;
}

/** With both seats in one browser, each tab keeps the one that it opened. */
function savedSeat(id: string): SavedSeat | undefined {
  const seats = seatsIn(id);
  return seats.find(({ color }) => color === load(`side.${id}`)) ?? seats[0];
}

export function useSession(id: string): Connection {
  const [game, setGame] = useState<Game>();
  const [me, setMe] = useState(() => savedSeat(id));
  const [seat, setSeat] = useState<SeatView>();
  const [online, setOnline] = useState(true);
  const [gone, setGone] = useState("");
  const [notice, setNotice] = useState("");
  // A link's token is checked before it is kept, so that an old link cannot push out a good one.
  const [offered, setOffered] = useState(() => tokenInFragment("seat"));

  const takeGame = (next: Game): void => setGame((old) => (old && old.version >= next.version ? old : next));

  // A seat has no version, so an answer counts only if nothing has been heard since it was asked for.
  const news = useRef({ asked: 0, shown: 0 }).current;
  function expectSeat(): (view: SeatView) => void {
    const turn = ++news.asked;
    return (view) => {
      keepRematch(view);
      if (turn < news.shown) return;
      news.shown = turn;
      setSeat(view);
    };
  }

  function sitDown({ color, token }: Pick<SeatLink, "color" | "token">): void {
    const kept = keepSeat({ id, color, token });
    save(`side.${id}`, color);
    setFragment({ seat: kept ? undefined : token });
    setNotice(kept ? "" : say(PLAY.unsaved));
    setMe({ id, color, token });
  }

  async function loseSeat(error: unknown, lost: SavedSeat): Promise<void> {
    if (!hasCode(error, "unauthorized")) return;
    // The token may have been replaced from here, with the answer lost, or from another tab.
    const replacing = "POST /api/games/{id}/seat/token";
    if (pendingAttempt(replacing, { id }))
      await postIdempotent(replacing, { params: { id }, token: lost.token }).then(sitDown, () => undefined);
    const kept = seatsIn(id).find(({ color }) => color === lost.color);
    if (pendingAttempt(replacing, { id })) return;
    if (kept && kept.token !== lost.token) return setMe(kept);
    // An erased game stays in the list.
    if (!(await api("GET /api/games/{id}", { params: { id } })).result) {
      forgetSeat(lost);
      setNotice((error as Error).message);
    }
    setMe(undefined);
    setSeat(undefined);
  }

  async function checkSeat(): Promise<void> {
    if (offered) {
      try {
        sitDown({ color: (await readSeat({ id, token: offered })).color, token: offered });
      } catch (error) {
        if (!hasCode(error, "unauthorized")) throw error;
        setFragment({});
        if (!me) setNotice((error as Error).message);
      }
      setOffered(undefined);
    } else if (me) await readSeat(me).then(expectSeat(), (error) => loseSeat(error, me).catch(() => undefined));
  }

  useEffect(
    () =>
      watchGame({
        url: `${location.origin}/api/games/${id}`,
        lang,
        token: offered ? undefined : me?.token,
        onGame: takeGame,
        onSeat: (view) => expectSeat()(view),
        onSeatStale: checkSeat,
        onConnection: setOnline,
        onGone: setGone,
      }),
    [me?.token, offered],
  );

  // Someone who comes to a rematch from a notification has only the seat of the game before.
  useEffect(() => {
    const [before] = !me && game?.previous ? seatsIn(game.previous) : [];
    if (before) {
      readSeat(before).then(
        ({ rematch }) => rematch && sitDown(rematch),
        () => undefined,
      );
    }
  }, [game?.previous]);

  const refresh = async (): Promise<void> => {
    await Promise.all([api("GET /api/games/{id}", { params: { id } }).then(takeGame), checkSeat()]);
  };

  async function act<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const takeSeat = expectSeat();
    try {
      const route = `${method} /api/games/{id}${path}` as Route;
      const answer = await api(route, { params: { id }, body, token: me?.token } as never);
      if ("version" in answer) takeGame(answer as Game);
      else if ("conditionals" in answer) takeSeat(answer);
      return answer as Answer;
    } catch (error) {
      // A refusal often means that this tab is behind.
      if (!hasCode(error, "unreachable")) await refresh().catch(() => undefined);
      throw error;
    }
  }

  const session = game && !offered ? { game, me, seat, act, sitDown, refresh } : undefined;
  return { session, online, gone, notice };
}
