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

const isMisspelt = (attributes: Attributes, name: Attribute): boolean =>
  !!attributes[name] && PATTERNS[name]?.test(attributes[name]) === false;

/** A bad `ply` is not among these, since the board can be shown without it. */
export const misspelt = (attributes: Attributes): Attribute | undefined =>
  ATTRIBUTES.find((name) => name !== "ply" && isMisspelt(attributes, name));

export const badAttribute = (attributes: Attributes, root: GameNode): Attribute | undefined =>
  attributes.mode === "puzzle" && root.children.length === 0 ? "moves" : misspelt(attributes);

/** A game may yet get as far as any ply. */
export const hasBadPly = (attributes: Attributes, root: GameNode): boolean =>
  isMisspelt(attributes, "ply") || (!attributes.game && Number(attributes.ply) >= lineFrom(root).length);

/** A path's moves. In a link that was typed by hand, each + has become a space, and a move needs only those inside it. */
const stepsOf = (path: string): string[] =>
  path
    .replace(/ (?=[,~])/g, "+")
    .replace(/(?<=(?:^|\s)[a-h]\d) (?=[a-h]\d)/g, "+")
    .split(/\s+/);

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

/** The reader's first place, before any `path`. */
export function openingCursor(attributes: Attributes, root: GameNode): Cursor {
  const cursor = new Cursor(root, openingNode(attributes, root));
  cursor.isGame = attributes.mode === "explore" && root.children.length > 0;
  return cursor;
}

/** Goes along `path`. If that is bad, it throws the engine's error, and adds nothing to the moves. */
export function followPath(cursor: Cursor, { path, mode }: Attributes): void {
  if (!path || mode === "puzzle") return;
  new Cursor(rootNode(cursor.root.position)).playPath(stepsOf(path));
  cursor.playPath(stepsOf(path));
}

export const levelOf = ({ level }: Attributes): Level => (Number(level) || DEFAULT_LEVEL) as Level;

/** The page of a game, from its id on `site` or from any of its addresses. */
export function gamePageOf({ game }: Attributes, site: string): URL {
  const bare = game.replace(/\/?([#?].*)?$/, "").replace("/embed/", "/g/");
  return new URL(bare, new URL("/g/", site));
}
