// What a tournament tells its own webhook, and its entrants. An entrant's notification has no names, which they may have muted.

import type { Entrant, TournamentHead } from "../../api/index.ts";
import type { Result } from "../../game/match.ts";
import type { Say } from "../../text/say.ts";
import { describePoints, describeStart, editionTitle, entrantName } from "../../text/tournament.ts";
import { type Standing, whiteScore } from "../../tournament/standings.ts";

type Table = { entrants: Entrant[]; groups: { standings: Standing[] }[] };

export type TournamentNews =
  | { event: "opened" | "cancelled" | "removed" | "rested" | "handed" }
  | { event: "started"; entrants?: Entrant[] }
  | { event: "result"; game: { id: string; white: Entrant; black: Entrant; result: Result; void?: true } }
  | ({ event: "finished" } & Partial<Table>);

export type TournamentNotification = TournamentNews & {
  kind: "tournament";
  at: number;
  onlyForPrograms?: never;
  tournament: TournamentHead;
};

/** With its heading and link, a table of this many bytes fits the shortest message that any chat takes. */
const LONGEST_TABLE = 1500;

/** The final table, with as many of each group's first places as will fit. */
function describeTable(say: Say, { entrants, groups }: Table, plain: (text: string) => string, shown = 10): string {
  const line = ({ entrant, place, points }: Standing): string => {
    const name = plain(entrantName(say, entrants.find(({ id }) => id === entrant)!));
    return say("tournamentNews.line", { place, name, points: describePoints(points) });
  };
  const lines = groups.flatMap(({ standings }, index) => [
    ...(groups.length > 1 ? [say("tournament.group", { number: index + 1 })] : []),
    ...standings.slice(0, shown).map(line),
  ]);
  const text = lines.join("\n");
  const fits = new TextEncoder().encode(text).length <= LONGEST_TABLE;
  return fits ? text : shown > 1 ? describeTable(say, { entrants, groups }, plain, shown - 1) : "";
}

export function describeTournamentNews(
  say: Say,
  notification: TournamentNotification,
  plain: (text: string) => string,
): string {
  const title = editionTitle(say, { ...notification.tournament, name: plain(notification.tournament.name) });
  if (notification.event === "result") {
    const { white, black, result } = notification.game;
    const [first, second] = result.winner === "black" ? [black, white] : [white, black];
    const names = { title, one: plain(entrantName(say, first)), other: plain(entrantName(say, second)) };
    const score = whiteScore(result);
    const news = say(`tournamentNews.${score === undefined ? "void" : result.winner ? "beat" : "drew"}`, names);
    return score !== undefined && notification.game.void ? `${news} ${say("tournamentNews.noPoints")}` : news;
  }
  const headline = say(`tournamentNews.${notification.event}`, { title });
  if (notification.event === "started" && notification.tournament.format !== "rolling") {
    return `${headline} ${notification.entrants ? `${describeStart(say, notification.tournament.entered)}.` : say("tournamentNews.yourGames")}`;
  }
  if (notification.event !== "finished" || !notification.entrants || !notification.groups) return headline;
  return `${headline}\n${describeTable(say, { entrants: notification.entrants, groups: notification.groups }, plain)}`.trim();
}
