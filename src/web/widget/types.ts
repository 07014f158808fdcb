// What a program sees of `<gounki-board>`. docs/embedding.md says what each attribute does.
import type { Level } from "../../computer/index.ts";
import type { Color } from "../../engine/index.ts";

export interface GounkiBoardAttributes {
  game?: string;
  challenge?: string;
  tournament?: string;
  puzzle?: string | number;
  src?: string;
  position?: string;
  moves?: string;
  ply?: number | `${number}` | "last";
  path?: string;
  orientation?: Color;
  lang?: string;
  mode?: "explore" | "puzzle" | "computer";
  level?: Level | `${Level}`;
}

/** The position shown, and the move that led to it, both in writing. At the start there is no move. */
export interface MoveDetail {
  position: string;
  ply: number;
  move: string | null;
}

export interface GounkiBoardEvents {
  move: CustomEvent<MoveDetail>;
  solved: Event;
}

/** `addEventListener` and `removeEventListener`, with the board's own events. */
export type Listening = (<Type extends keyof GounkiBoardEvents>(
  type: Type,
  listener: (event: GounkiBoardEvents[Type]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void) &
  HTMLElement["addEventListener"];
