/** The two sides, White first. */
export const COLORS = ["white", "black"] as const;
/** One of the two sides. */
export type Color = (typeof COLORS)[number];

/** The other side. */
export const opponent = (color: Color): Color => (color === "white" ? "black" : "white");

/** 0 is a1, 7 is h1, 63 is h8; `OUT` is past the mover's far rank. */
export type Cell = number;
/** Where a winning move ends: past the mover's far rank. */
export const OUT: Cell = 64;

export const fileOf = (cell: Cell): number => cell & 7;
export const rankOf = (cell: Cell): number => cell >> 3;

const NAMES = Array.from({ length: 64 }, (_, cell) => "abcdefgh".charAt(fileOf(cell)) + (rankOf(cell) + 1));

/** A cell's name, such as `b2` or `OUT`. */
export const formatCell = (cell: Cell): string => (cell === OUT ? "OUT" : NAMES[cell]!);

/** The cell named `a1` to `h8`, in lower case; undefined for anything else, `OUT` included. */
export const parseCell = (name: string): Cell | undefined =>
  /^[a-h][1-8]$/.test(name) ? name.charCodeAt(0) - 97 + (Number(name[1]) - 1) * 8 : undefined;
