import { useEffect, useRef, useState } from "preact/hooks";
import { entriesOf, knownList, type ListEntry } from "../client/my-games.ts";
import { followPlayer } from "../client/player.ts";
import { type Challenges, refreshGames } from "../client/read-games.ts";
import { followKeys } from "../client/storage.ts";
import type { KnownList } from "../client/stored-shapes.ts";
import { explain } from "../ui/explain.ts";

export interface MyGamesState {
  list: KnownList;
  entries: ListEntry[];
  /** Nothing until they have been read. */
  challenges: Challenges | undefined;
  loading: boolean;
  /** Why the list is only the last known one. */
  error: string;
  /** Asks the server, and shows what is known afterwards. */
  run(work?: () => Promise<unknown>): Promise<void>;
  /** Shows what is stored, with no request. */
  show(): void;
}

function stored(): Pick<MyGamesState, "list" | "entries"> {
  const list = knownList();
  return { list, entries: entriesOf(list) };
}

export function useMyGames(): MyGamesState {
  const [known, setKnown] = useState(stored);
  const [status, setStatus] = useState({ loading: true, error: "" });
  const [challenges, setChallenges] = useState<Challenges>();
  const latest = useRef(0);
  const show = (): void => setKnown(stored());

  async function run(work: () => Promise<unknown> = () => refreshGames(show, setChallenges)): Promise<void> {
    const turn = ++latest.current;
    setStatus({ loading: true, error: "" });
    const error = await work().then(() => "", explain);
    show();
    if (turn === latest.current) setStatus({ loading: false, error });
  }

  useEffect(() => {
    void run();
    const refreshInView = (): unknown => document.hidden || run();
    document.addEventListener("visibilitychange", refreshInView);
    addEventListener("online", refreshInView);
    // A new player's list has not been read yet.
    followPlayer(() => knownList().readAt === undefined && refreshInView());
    followKeys((key) => key === "list" || key.startsWith("seat."), show);
  }, []);
  return { ...known, ...status, challenges, run, show };
}
