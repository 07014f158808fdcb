import type { Level } from "../../computer/index.ts";
import {
  type Color,
  type GameNode,
  type GameRecord,
  lineFrom,
  parseNotation,
  parsePosition,
  rootNode,
  START,
} from "../../engine/index.ts";
import { parseComment } from "../../engine/record/annotations.ts";
import { Cursor } from "../board/cursor.ts";
import type { GounkiBoardAttributes } from "./types.ts";

export const ATTRIBUTES = [
  "game",
  "challenge",
  "tournament",
  "puzzle",
  "src",
  "position",
  "moves",
  "ply",
  "path",
  "orientation",
  "lang",
  "mode",
  "level",
] as const satisfies (keyof GounkiBoardAttributes)[];
export type Attribute = (typeof ATTRIBUTES)[number];

/** Each is as it was written, or empty if it is absent. `moves` may have come from the element's text. */
export type Attributes = Record<Attribute, string>;

/** The engine reads `position` and `moves`, and any `lang` will do. */
const PATTERNS: Partial<Record<Attribute, RegExp>> = {
  game: /^(https?:\/\/[\w.:-]+\/(g|embed)\/)?\w{16}\/?([#?].*)?$/,
  challenge: /^(https?:\/\/[\w.:-]+\/c\/)?\w{16}\/?$/,
  tournament: /^(https?:\/\/[\w.:-]+\/t\/)?\w{16}\/?([#?].*)?$/,
  puzzle: /^(daily|[1-9]\d*|https?:\/\/[\w.:-]+\/puzzles(#.*)?)$/,
  ply: /^(\d+|last)$/,
  orientation: /^(white|black)$/,
  mode: /^(explore|puzzle|computer)$/,
  level: /^[1-5]$/,
};

const DEFAULT_LEVEL = 2;

export const recordIn = ({ position, moves }: Attributes): string =>
  position ? `[Position "${position}"] ${moves}` : moves;

/** Throws the engine's error for a bad position or record. */
export function recordsOf(attributes: Attributes): GameRecord[] {
  const root = rootNode(parsePosition(attributes.position || START));
  return attributes.moves ? parseNotation(recordIn(attributes)) : [{ tags: {}, root, result: null }];
}

export const misspelt = (attributes: Attributes): Attribute | undefined =>
  ATTRIBUTES.find((name) => attributes[name] && PATTERNS[name]?.test(attributes[name]) === false);

export function badAttribute(attributes: Attributes, root: GameNode): Attribute | undefined {
  const plies = lineFrom(root).length - 1;
  if (attributes.mode === "puzzle" && plies === 0) return "moves";
  if (!attributes.game && Number(attributes.ply) > plies) return "ply";
  return misspelt(attributes);
}

export const isDiagram = ({ moves, path, game, challenge, mode }: Attributes): boolean =>
  !moves && !path && !game && !challenge && !mode;

/** Whether there is more to read than a line of moves. */
export const isAnnotated = ({ children, lead, comment }: GameNode, mode: string): boolean =>
  Boolean(lead || parseComment(comment).text) ||
  // A puzzle's variations are hidden.
  (children.length > 1 && mode !== "puzzle") ||
  children.some((child) => isAnnotated(child, mode));

/** What is on the board, as opposed to how it is shown. While it is the same, the reader's moves are kept. */
export const subjectOf = ({ moves, position, game, mode, ply, path }: Attributes): string =>
  JSON.stringify([moves, position, game, mode, ply, path]);

/** A reader who has a side to play sits on that side. */
export function orientationOf({ orientation, mode }: Attributes, root: GameNode): Color {
  if (orientation === "white" || orientation === "black") return orientation;
  return mode === "puzzle" || mode === "computer" ? root.position.turn : "white";
}

export function openingNode({ ply, mode }: Attributes, root: GameNode): GameNode {
  const atEnd = ply === "last" || (!ply && mode === "computer");
  return lineFrom(root).at(atEnd ? -1 : Number(ply)) ?? root;
}

/** The reader's first place. Throws the engine's error for a bad `path`. */
export function openingCursor(attributes: Attributes, root: GameNode): Cursor {
  const cursor = new Cursor(root, openingNode(attributes, root));
  cursor.isGame = attributes.mode === "explore" && root.children.length > 0;
  if (attributes.path && attributes.mode !== "puzzle") cursor.playPath(attributes.path.split(/\s+/));
  return cursor;
}

export const levelOf = ({ level }: Attributes): Level => (Number(level) || DEFAULT_LEVEL) as Level;

/** The page of a game, from its id on `site` or from any of its addresses. */
export function gamePageOf({ game }: Attributes, site: string): URL {
  const bare = game.replace(/\/?([#?].*)?$/, "").replace("/embed/", "/g/");
  return new URL(bare, new URL("/g/", site));
}
