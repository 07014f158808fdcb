// A tournament in words.
import type { Clock } from "../game/match.ts";
import { gameCount, groupSizes } from "../tournament/pairings.ts";
import type { Say } from "./say.ts";
import { challengerOf, describeClock } from "./terms.ts";

/** The first edition needs no number. */
export const editionTitle = (say: Say, { name, edition }: { name: string; edition: number }): string =>
  edition > 1 ? say("tournament.title", { name, edition }) : name;

export const entrantName = (say: Say, { name, bot = false }: { name: string; bot?: boolean }): string =>
  challengerOf(say, { name, bot });

/** 2.5 is "2½", and 0.5 is "½". */
export const describePoints = (points: number): string =>
  points % 1 ? `${Math.floor(points) || ""}½` : String(points);

/** What a start with so many entrants makes: "2 groups, 60 games". */
export const describeStart = (say: Say, entrants: number): string =>
  `${say("tournament.groups", { count: groupSizes(entrants).length })}, ${say("tournament.games", { count: gameCount(entrants) })}`;

interface Head {
  status: "open" | "playing" | "finished" | "cancelled";
  entered: number;
  clock: Clock;
  quick?: true;
}

export const describeTournament = (say: Say, { status, entered, clock, quick }: Head): string =>
  [
    say(`tournamentStatus.${status}`),
    say("tournament.entrants", { count: entered }),
    describeClock(say, clock, quick),
  ].join(" · ");
