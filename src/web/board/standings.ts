// A group as a ranked list, for the site's page and the widget alike.

import type { Tournament } from "../../api/index.ts";
import type { Say } from "../../text/say.ts";
import { describePoints, entrantName } from "../../text/tournament.ts";
import { playedIn, type Standing, standingsOf, type TieBreak } from "../../tournament/standings.ts";
import { crosstable, type LinkToGame } from "./crosstable.ts";
import { html } from "./dom.ts";

type Group = Tournament["groups"][number];

/** Nobody has a place until someone has scored. */
export const hasScores = ({ standings }: Group): boolean => standings.some(({ points }) => points > 0);

/** For each entrant whom a tie-break has placed, the last that it took. */
function tieBreaksIn({ standings, games }: Group): Map<string, TieBreak> {
  const tieBreaks = new Map<string, TieBreak>();
  const entrants = standings.map(({ entrant }) => entrant);
  standingsOf(entrants, playedIn(games), (tied, by) => {
    for (const entrant of tied) tieBreaks.set(entrant, by);
  });
  return tieBreaks;
}

function rankedList(say: Say, { entrants, you, format, status }: Tournament, group: Group): HTMLElement {
  const tieBreaks = format === "groups" ? tieBreaksIn(group) : undefined;
  function row({ entrant: id, place, points, sonnebornBerger, wins, games }: Standing): HTMLElement {
    const entrant = entrants.find((one) => one.id === id)!;
    const tieBreak = tieBreaks?.get(id);
    const ended = group.games.filter(({ white, black, result }) => result && (white === id || black === id));
    const state = entrant.removed
      ? "removed"
      : entrant.left
        ? "left"
        : entrant.resting && status === "playing" && "resting";
    const notes = [
      say("tournament.games", { count: games ?? playedIn(ended).length }),
      tieBreak && say(`tieBreaks.${tieBreak}`, { score: sonnebornBerger.toLocaleString(say.lang), wins }),
      state && say(`entrantState.${state}`),
    ];
    return html(
      "li",
      { class: id === you?.entrant || you?.others?.includes(id) ? "mine" : "" },
      html("span", { class: "place" }, hasScores(group) ? String(place) : "–"),
      html(
        "span",
        { class: "who" },
        html("bdi", {}, entrantName(say, entrant)),
        " ",
        html("small", {}, notes.filter(Boolean).join(" · ")),
      ),
      html("b", { class: "points", title: say("crosstable.points") }, describePoints(points)),
    );
  }
  return html("ul", { class: "standings" }, ...group.standings.map(row));
}

/** A group's ranked list. Where all play all, its crosstable is a tap away. */
export function standingsView(say: Say, tournament: Tournament, group: Group, link: LinkToGame): HTMLElement {
  const { groups, format } = tournament;
  const title = groups.length > 1 ? html("b", {}, say("tournament.group", { number: groups.indexOf(group) + 1 })) : "";
  const games =
    format === "groups"
      ? html(
          "details",
          {},
          html("summary", {}, say("crosstable.show")),
          crosstable(say, tournament, group, link),
          html("small", {}, say("crosstable.legend")),
        )
      : "";
  return html("div", { class: "group" }, title, rankedList(say, tournament, group), games);
}
