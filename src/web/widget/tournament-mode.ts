import type { ProblemBody, Tournament } from "../../api/index.ts";
import type { Say } from "../../text/say.ts";
import { describeTournament, editionTitle } from "../../text/tournament.ts";
import { takesEntries } from "../../tournament/rolling.ts";
import tableCss from "../board/crosstable.css";
import { button, type Content, html, styleSheet } from "../board/dom.ts";
import { standingsView } from "../board/standings.ts";
import { keepReading } from "../data/polling.ts";
import { SCRIPT_ADDRESS } from "./files.ts";
import { linkOut } from "./links.ts";
import type { Stop } from "./viewer.ts";

/** A post may have many readers, so a table is read again seldom, even at first. */
const SHORTEST_WAIT = 20_000;

let sheet: CSSStyleSheet | undefined;

/** Shows a tournament's latest edition. While that has no table, it shows the last one's too. */
export function tournamentMode(say: Say, frame: HTMLElement, address: string): Stop {
  const page = new URL(address.replace(/\/?([#?].*)?$/, ""), new URL("/t/", SCRIPT_ADDRESS));
  const stopper = new AbortController();
  const shadow = frame.getRootNode() as ShadowRoot;
  sheet ??= styleSheet(tableCss);
  if (!shadow.adoptedStyleSheets.includes(sheet)) shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];

  async function read(edition = ""): Promise<Content> {
    const request = { headers: { "accept-language": say.lang }, credentials: "omit", signal: stopper.signal } as const;
    const response = await fetch(`${page.href.replace("/t/", "/api/tournaments/")}?edition=${edition}`, request);
    if (!response.ok) return [html("p", { role: "alert" }, ((await response.json()) as ProblemBody).detail)];
    const tournament: Tournament = await response.json();
    const { groups, editions } = tournament;
    const title = editionTitle(say, tournament);
    const played = editions.findLast((one) => one.status === "playing" || one.status === "finished");
    return [
      html("b", { dir: "auto" }, linkOut(say, `${page.href}?edition=${tournament.edition}`, title)),
      html("div", {}, describeTournament(say, tournament)),
      takesEntries(tournament, Date.now()) ? html("div", {}, linkOut(say, page.href, say("tournament.enter"))) : "",
      ...groups.map((group) =>
        standingsView(say, tournament, group, (id, attributes, text) =>
          linkOut(say, `${page.origin}/g/${id}`, text, attributes),
        ),
      ),
      ...(groups.length === 0 && played && !edition ? await read(String(played.edition)) : []),
    ];
  }

  let shown = "";
  async function show(): Promise<void> {
    // A failure leaves the table that was read before.
    const content = await read().catch(() => !shown && [say("site.unreachable"), button(say("site.retry"), show)]);
    if (!content || stopper.signal.aborted) return;
    // What has not changed is left alone, so that it keeps its focus and how far it was scrolled.
    const next = html("div", {}, ...content);
    if (next.innerHTML === shown) return;
    shown = next.innerHTML;
    frame.replaceChildren(...next.childNodes);
  }
  frame.replaceChildren("…");
  void show();
  stopper.signal.onabort = keepReading(show, SHORTEST_WAIT);
  return () => stopper.abort();
}
