// How the page is being seen, as stores.
import { atom, type ReadableAtom } from "nanostores";

function watched(read: () => boolean, target: EventTarget, event: string): ReadableAtom<boolean> {
  const store = atom(read());
  target.addEventListener(event, () => store.set(read()));
  return store;
}

const WIDE = matchMedia("(min-width: 900px) and (min-height: 560px)");

/** Whether there is room for a full column beside the board. game.css has the same measure. */
export const isWide = watched(() => WIDE.matches, WIDE, "change");

export const isInView = watched(() => !document.hidden, document, "visibilitychange");
