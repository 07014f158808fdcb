// A group's crosstable, for the site's page and the widget alike.

import type { Tournament } from "../../api/index.ts";
import type { Say } from "../../text/say.ts";
import { describePoints, entrantName } from "../../text/tournament.ts";
import { whiteScore } from "../../tournament/standings.ts";
import { html } from "./dom.ts";

type Group = Tournament["groups"][number];

export type LinkToGame = (id: string, attributes: Record<string, string>, text: string) => HTMLElement;

const OUTCOMES = { 0: "lost", 0.5: "drawn", 1: "won" } as const;

/** A narrow screen lays each row out on two lines, and some browsers then forget that it is a table unless told. */
const cell = (kind: string, ...content: (Node | string)[]): HTMLElement =>
  html("td", { role: "cell", class: kind }, ...content);

const heading = (kind: string, short: string, whole: string): HTMLElement =>
  html(
    "th",
    { role: "columnheader", scope: "col", class: kind, title: whole },
    html("span", { "aria-hidden": "true" }, short),
    html("span", { class: "spoken" }, whole),
  );

export function crosstable(say: Say, tournament: Tournament, group: Group, link: LinkToGame): HTMLElement {
  const { standings, games } = group;
  const entrants = new Map(tournament.entrants.map((entrant) => [entrant.id, entrant]));
  const nameOf = (id: string): string => entrantName(say, entrants.get(id)!);

  function gameLink(game: Group["games"][number], one: string, other: string): HTMLElement {
    const { id, white, result } = game;
    const asWhite = game.void ? undefined : whiteScore(result);
    const score = asWhite === undefined ? undefined : one === white ? asWhite : 1 - asWhite;
    const outcome = score === undefined ? (result ? "cancelled" : "playing") : OUTCOMES[score as keyof typeof OUTCOMES];
    const color = say(one === white ? "sides.white" : "sides.black");
    const label = say(`crosstableGame.${outcome}`, { one: nameOf(one), other: nameOf(other), color });
    const text = score === undefined ? (result ? "–" : "•") : describePoints(score);
    return link(id, { class: outcome, "aria-label": label, title: label }, text);
  }

  const head = html(
    "tr",
    { role: "row" },
    heading("who", "", say("crosstable.name")),
    ...standings.map(({ entrant }, index) => heading("against", String(index + 1), nameOf(entrant))),
  );
  const rows = standings.map(({ entrant }, index) => {
    const against = standings.map(({ entrant: other }) => {
      if (other === entrant) return cell("against own", html("span", {}, "\u00a0"));
      const theirs = games.filter(
        ({ white, black }) => [white, black].includes(entrant) && [white, black].includes(other),
      );
      return cell("against", ...theirs.map((game) => gameLink(game, entrant, other)));
    });
    const name = html(
      "th",
      { role: "rowheader", scope: "row", class: "who" },
      `${index + 1}. `,
      html("bdi", {}, nameOf(entrant)),
    );
    return html("tr", { role: "row", class: entrant === tournament.you?.entrant ? "mine" : "" }, name, ...against);
  });
  const title = say("tournament.group", { number: tournament.groups.indexOf(group) + 1 });
  const table = html(
    "table",
    { role: "table" },
    html("caption", { class: "spoken" }, title),
    html("thead", { role: "rowgroup" }, head),
    html("tbody", { role: "rowgroup" }, ...rows),
  );
  return html("div", { class: "crosstable" }, table);
}
