import type { GameRecord } from "../../engine/index.ts";
import { WIDGET } from "../../text/board.ts";
import type { Say } from "../../text/phrase.ts";
import { html } from "../board/dom.ts";

/** The players and the event, as far as the record names them. */
export function headingOf({ tags }: GameRecord): string {
  const [white, black, event] = [tags.White, tags.Black, tags.Event].map((tag) => (tag === "?" ? "" : tag));
  return [(white || black) && `${white || "?"} – ${black || "?"}`, event].filter(Boolean).join(" · ");
}

/** Offers the games of a record that has several. */
export function gameMenu(
  say: Say,
  records: GameRecord[],
  chosen: number,
  choose: (index: number) => void,
): HTMLElement {
  const options = records.map((record, index) =>
    html("option", { selected: index === chosen }, `${index + 1}/${records.length} ${headingOf(record)}`),
  );
  const menu = html("select", { "aria-label": say(WIDGET.game) }, ...options);
  menu.onchange = () => choose(menu.selectedIndex);
  return menu;
}
