import type { ComponentChildren, JSX } from "preact";
import type { Phrase } from "../../text/phrase.ts";
import { say } from "../client/language.ts";

/** Strokes on a grid of 24. */
const ICONS = {
  explore: "M12 21v-8L6 7V3m6 10 6-6V3M3 6l3-3 3 3m6 0 3-3 3 3",
  chat: "M4 5h16v11H11l-4 4v-4H4z",
  type: "M3 6h18v12H3zm5 8.5h8M7 10h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1",
  more: "M4 7h16M4 12h16M4 17h16",
};

interface Props {
  icon: keyof typeof ICONS;
  label: Phrase;
  onClick: () => void;
  /** Whether what it opens is showing. */
  open?: boolean;
  children?: ComponentChildren;
}

/** A button of the row under the board: a picture over a word. */
export const Tool = ({ icon, label, onClick, open, children }: Props): JSX.Element => (
  <button type="button" class="tool" aria-expanded={open} onClick={onClick}>
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[icon]} />
    </svg>
    <span>{say(label)}</span>
    {children}
  </button>
);
