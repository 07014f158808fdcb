import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { NEXT_GAME } from "../../text/home.ts";
import { styleSheet } from "../board/dom.ts";
import { say } from "../client/language.ts";
import { knownList, pathOf, waitingElsewhere } from "../client/my-games.ts";
import { readListUnlessRecent } from "../client/read-games.ts";
import { follow } from "../client/storage.ts";
import css from "./next-game.css";

document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(css)];

/** One reading serves the page, however many moves are made on it. If it fails, the last known list does. */
const reading = readListUnlessRecent().catch(() => undefined);

export function NextGame({ id }: { id: string }): JSX.Element | null {
  const [list, setList] = useState(knownList);
  useEffect(() => {
    const show = (): void => setList(knownList());
    void reading.then(show);
    return follow("list", show);
  }, []);
  const waiting = waitingElsewhere(list, id);
  return waiting[0] ? (
    <a class="button primary next-game" href={pathOf(waiting[0])}>
      {say(NEXT_GAME, { count: waiting.length })} <span aria-hidden>→</span>
    </a>
  ) : null;
}
