import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as engine from "../../src/engine/index.ts";
import { salvageRecords } from "../../src/engine/record/formats.ts";
import vectors from "../vectors/odd-records/expected.json" with { type: "json" };

const { formatComment, formatMoves, formatRecord, lineFrom, parseComment, parseRecords } = engine;
const movesOf = ({ root }) => lineFrom(root).flatMap(({ text }) => text || []);
const GAME = "1. b2-b3 a7-a6 2. d2-d3 c7-c6";
const sgf = (...actions) =>
  `(;GM[Gounki]P0[id "ann"]P1[id "bob"]\n${actions.map((action, index) => `;P${action[0]}[${index}${action.slice(1)}]`).join("\n")})`;

function only(text) {
  const [record, ...others] = parseRecords(text);
  expect(others).toEqual([]);
  return record;
}

test.each(Object.entries<Record<string, unknown>>(vectors))("%s", (name, expected) => {
  const records = parseRecords(readFileSync(`test/vectors/odd-records/${name}`, "utf8"));
  const [{ root, tags, result }] = records;
  expect({
    games: records.map(movesOf),
    start: engine.formatPosition(root.position),
    tags,
    winner: result?.winner,
    shownComments: lineFrom(root).flatMap(({ comment }) => parseComment(comment).text || []),
    lastCommentOfFirstGame: lineFrom(root).at(-1).comment,
  }).toMatchObject(expected);
  expect(parseRecords(records.map(formatRecord).join("\n")).map(formatRecord)).toEqual(records.map(formatRecord));
});

test.each([
  `Look: [code]${GAME}[/code] What do you think?`,
  `[quote="Ann"][pgn]\n[White "Ann"]\n[b]1. b2-b3[/b] a7-a6 2. d2-d3 c7-c6\n[/pgn][/quote]\nNice.`,
  `\`\`\`pgn\n${GAME}\n\`\`\`\nThanks`,
  "<pre>1. b2-b3 a7-a6<br>2. d2-d3 c7-c6</pre>",
  "Ann wrote:\n>> 1. b2-b3 a7-a6\n> > 2. d2-d3\nc7-c6\n\n-- \nBob",
  `> ${GAME}\n\nWell played!`,
  "| # | White | Black |\n|---|---|---|\n| 1 | b2-b3 | a7-a6 |\n| 2 | d2-d3 | c7-c6 |",
  '{| class="wikitable"\n! No !! White !! Black\n|-\n| 1. || b2-b3 || a7-a6\n|-\n| 2. || d2-d3 || c7-c6\n|}',
  '[White "Ann"]\nNo\tAnn\tBob\n1\tb2-b3\ta7-a6\n2\td2-d3\tc7-c6',
  "1.\tb2-b3\ta7-a6\t2.\td2-d3\tc7-c6",
  `[White "Ann"]\n[White "Ann"]\n${GAME}`,
  `[FEN "${engine.START} - - 0 1"]\n${GAME}`,
  "[Round “1″]\n[White « Ann »]\n1. b2–b3 1… a7—a6 2. d2 – d3 c7‑c6",
  sgf("0 Start P0", "0 Move B 2 B 3", "0 Done", "1 move a 7 a 6", "1 done", "0 Move D 2 D 3", "1 Move C 7 C 6"),
])("%j is the clean game", (text) => {
  expect(formatMoves(only(text).root)).toBe(GAME);
});

test.each([
  ["1. b2-b3!? a7-a6⁇", "1. b2-b3 $5 1... a7-a6 $4"],
  ["1. d1-c2+! a7-a6 (?)", "1. d1-c2+ $1 1... a7-a6 $2"],
  ["1. b2-b3 +- a7-a6 −+", "1. b2-b3 $18 1... a7-a6 $19"],
  ["1. d1-c2+= a7-a6+=", "1. d1-c2+ $10 1... a7-a6 $14"],
  ["1. d1-c2 +/- a7-a6 =/+ N", "1. d1-c2+ $16 1... a7-a6 $15 $146"],
  ["1. b2-b3 (∆ 1. d2-d3)", "1. b2-b3 (1. d2-d3 $140)"],
  ["1. b2-b3 (1. d2-d3 – 2. d3-d4 {a :)}) a7-a6", "1. b2-b3 (1. d2-d3 {(– 2. d3-d4 a :))}) 1... a7-a6"],
  ["> 1. b2-b3 {one\n> two}", "1. b2-b3 {one two}"],
  ["1. b2-b3 {one\n> two [b]\n1\t| 2\n}", "1. b2-b3 {one > two [b] 1 | 2}"],
  ["\tAnn\tBob\tNotes\n1.\tb2-b3\ta7-a6\td2-d3 is next", "1. b2-b3 a7-a6 {d2-d3 is next}"],
  ["1. b2-b3 1-0\n\n{Too soon}", "1. b2-b3 {Too soon}"],
])("%j keeps its annotations", (text, written) => {
  expect(formatMoves(only(text).root)).toBe(written);
});

test.each([
  [`${GAME} ½`, null, "unknown"],
  [`${GAME} (1/2–1/2)`, null, "unknown"],
  [`${GAME} 0:1`, "black", "unknown"],
  [`${GAME} draw agreed`, null, "agreement"],
  [`${GAME} 3. Resigns.`, "black", "resignation"],
  [`${GAME} resigns 1-0`, "white", "resignation"],
  [`${GAME} and Black resigned`, "white", "resignation"],
  [`${GAME} 1-0 (Black resigns)`, "white", "resignation"],
  [`${GAME} les Blancs abandonnent`, "black", "resignation"],
  [`${GAME}\n[Result "0-1"]`, "black", "unknown"],
  [sgf("0 Resign", "0 Resign", "0 Move B 2 B 3", "0 Done", "1 Resign", "1 Done"), "white", "resignation"],
  [sgf("0 Move B 2 B 3", "0 Done", "1 Pickb A 7", "1 LoseOnTime"), "white", "timeout"],
])("%j has its result", (text, winner, reason) => {
  expect(only(text).result).toEqual({ winner, reason });
});

test.each([
  [`[White "Ann"]\n[White "Bob"]\n${GAME}`, "line 2, [White: the tag White has two values"],
  [`[White "Ann] [Black "Bob"]\n${GAME}`, "a tag is written"],
  [`${GAME} White resigns 1-0`, "contradicts"],
  [`${GAME} resigns 3. b3-b4`, "already over"],
  [`${GAME} draw offered`, "“draw” is not a move"],
  ["1. b2-b3 -- 2. b3-b4", "line 1, --: a null move"],
  ["1. b2-b3 Z0 2. b3-b4", "line 1, Z0: a null move"],
  ["1.\tb2-b3\toops", "“oops” is not a move"],
  [`[pgn]${GAME}[/pgn] then b3-b4`, "“then” is not a move"],
  ["(;GM[Hive])", "“Hive” cannot be read"],
  [sgf("0 Edit", "0 Pickb A 1"), "line 3, P0[1 Pickb A 1]: “Edit” cannot be read"],
  [sgf("0 Move B 2 B 5", "0 Done"), "range of one"],
  [sgf("0 Move B 2 B 3").slice(0, -1), "“(” has no match"],
])("%j is refused with its cause", (text, message) => {
  expect(() => parseRecords(text)).toThrow(message);
});

test("a comment against the next game opens it", () => {
  const written = parseRecords("1. b2-b3 1-0 {End}\n\n{Start} 1. d2-d3").map(({ root }) => formatMoves(root));
  expect(written).toEqual(["1. b2-b3 {End}", "{Start} 1. d2-d3"]);
});

test.each(["a } b", "{x}｝", "&#125; &#38;", "ends in \\"])("the comment %j survives", (comment) => {
  const record = only(GAME);
  record.root.comment = comment;
  expect(only(formatRecord(record)).root.comment).toBe(comment);
});

test("a comment is taken apart and put together", () => {
  const parts = parseComment("Go [%cal Ga1b2, Rb1b2] on [%clk 0:10] [%csl Ya1,Zz9]");
  expect(parts).toMatchObject({ text: "Go on", cells: [{ color: "Y", cell: 0 }] });
  expect(formatComment(parts)).toBe("Go on [%csl Ya1] [%cal Ga1b2,Rb1b2] [%clk 0:10] [%csl zz9]");
});

test("a blank line in a comment is a paragraph, and a wrapped line is not", () => {
  const [{ root }] = parseRecords("1. b2-b3 {One\r\nline.\r\n \r\nTwo\u00a0!}");
  expect(root.children[0].comment).toBe("One line.\n\nTwo\u00a0!");
});

const GOOD = '[White "Ada"]\n\n1. b2-b3 a7-a6 *\n';

test.each([
  ["with tags", [GOOD, '[White "Bo"]\n\n1. b2-b3 a7-a6\n2. b3-b5 *\n', GOOD].join("\n"), 2, [[2, 8, "square_range"]]],
  [
    "without tags",
    "1. b2-b3 Z0 *\n1. d2-d3 *\n\n1. b2-b3 {open",
    1,
    [
      [1, 1, "null_move"],
      [3, 4, "unmatched"],
    ],
  ],
])("a file %s keeps its good games, and names the bad ones with their lines", (_, text, good, bad) => {
  const { records, refused } = salvageRecords(text);
  expect(records).toHaveLength(good);
  expect(refused.map(({ number, error }) => [number, error.place.line, error.code])).toEqual(bad);
});

test("a text with no good game is refused with its first fault", () => {
  expect(() => salvageRecords("1. b2-b5 *\n1. b2-b6 *")).toThrow("line 1, b2-b5");
});
