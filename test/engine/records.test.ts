import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { longGame } from "../../bench/long-game.ts";
import * as engine from "../../src/engine/index.ts";
import { anyGame, playChoices } from "../support/arbitrary.ts";
import expected from "../vectors/records/expected.json" with { type: "json" };

const { decodeRecord, formatRecord, GounkiError, lineFrom, lineTo, parseRecords } = engine;
const folder = new URL("../vectors/records/", import.meta.url);
const clean = readFileSync(new URL("clean.pgn", folder), "utf8");
const movesOf = (record) => lineFrom(record.root).flatMap(({ text }) => text || []);

test.each(readdirSync(folder).filter((name) => name !== "expected.json"))("%s reads as the same game", (name) => {
  const [record, ...others] = parseRecords(decodeRecord(readFileSync(new URL(name, folder))));
  expect(others).toEqual([]);
  expect(movesOf(record)).toEqual(expected.moves);
  expect(engine.formatPosition(lineFrom(record.root).at(-1).position)).toBe(expected.position);
  expect(record.result.winner).toBe(expected.winner);
  if (record.tags.White) expect([record.tags.White, record.tags.Black]).toEqual([expected.white, expected.black]);
});

test("a file holds several games, with or without tags and results", () => {
  expect(parseRecords(`${clean}\n${clean}`).map(movesOf)).toEqual([expected.moves, expected.moves]);
  const bare = parseRecords("1. b2-b3 a7-a6\n\n1. d2-d3 *\na2-b3");
  expect(bare.map(movesOf)).toEqual([["b2-b3", "a7-a6"], ["d2-d3"], ["a2-b3"]]);
});

test("comments, marks and variations are kept", () => {
  const text = "{Opening} 1. b2-b3 $1 {good} ({or} 1. d2-d3 a7-a6 (1... c7-c6)) 1... a7-a6";
  expect(engine.formatMoves(parseRecords(text)[0].root)).toBe(text);
});

test("names stay text", () => {
  const tags = { White: 'a"] [Result "0-1', Black: "back\\slash {x}" };
  const [record] = parseRecords(formatRecord({ tags, root: engine.replay(engine.START, [])[0], result: null }));
  expect(record.tags).toEqual({ ...tags, Result: "*" });
});

test.each([
  ["1. b2-b3 a7-a6\n2. b3-b5", "line 2, b3-b5: each square gives a range of one"],
  ["1. b2-b3 a7-a6\n3. b3-b4", "line 2, 3.: move 2 was expected here"],
  ["1. b2-b3 oops 2. b3-b4", "line 1, oops: “oops” is not a move"],
  ["1. b2-b3 {never closed a7-a6", "“{” has no match"],
  ["1. b2-b3 (1. d2-d3 a7-a6", "“(” has no match"],
  ['[Termination "exit"]\n1. b2-b3', "contradicts"],
  ['[Position "6S1/8/8/8/8/8/8/r7 w"]\ng8-OUT a1-OUT', "already over"],
  ['[Position "6S1/8/8/8/8/8/8/r7 w"]\ng8-OUT 0-1', "contradicts"],
  ["Only a title", "no game"],
])("the damaged record %j is refused, not shortened", (text, message) => {
  expect(() => parseRecords(text)).toThrow(message);
});

test.each([
  ["too_long", " ".repeat(1_000_001)],
  ["too_many_games", "b2-b3 *\n".repeat(1001)],
  ["too_deep", `b2-b3 ${"(d2-d3 ".repeat(33)}`],
])("a limit refuses with %s", (code, text) => {
  expect(() => parseRecords(text)).toThrow(expect.objectContaining({ code }));
});

test("the longest game is written and read", () => {
  const [root] = engine.replay(engine.START, longGame());
  const result = { winner: null, reason: "length" };
  const [record] = parseRecords(formatRecord({ tags: {}, root, result }));
  expect([movesOf(record).length, record.result]).toEqual([1000, result]);
});

test("any game with variations and comments survives being written and read", async () => {
  // Any of these may begin a comment or a line of the record, where it could be taken for a table, a quotation or a tag.
  const sign = fc.constantFrom(
    ..."| || |} |- { } ! > % ; [ ] ( ) * 1-0 1. b2-b3 -- ``` [/pgn] <br> (;GM[Gounki] &#125;".split(" "),
    '[White "A"]',
    "w".repeat(70),
  );
  const comments = fc
    .array(fc.oneof({ arbitrary: sign, weight: 4 }, fc.stringMatching(/^[\p{L}\p{P}\p{S}]{1,9}$/u)), { minLength: 1 })
    .map((words) => words.join(" "));
  const branches = fc.array(fc.tuple(fc.nat(), fc.array(fc.nat(99), { maxLength: 4 }), comments));
  const shape = (node) => [node.text, node.comment, node.children.map(shape)];
  await fc.assert(
    fc.property(anyGame, branches, (last, additions) => {
      const line = lineTo(last);
      for (const [at, choices, comment] of additions) {
        playChoices(line[at % (line.length - 1)], choices).comment = comment;
      }
      const result = engine.outcomeAt(last);
      const [record] = parseRecords(formatRecord({ tags: {}, root: line[0], result }));
      expect(shape(record.root)).toEqual(shape(line[0]));
      expect(record.result).toEqual(result);
    }),
    { numRuns: 500 },
  );
});

describe("any input gives a result or our own error", () => {
  const survives = (read) => {
    try {
      read();
    } catch (error) {
      return error instanceof GounkiError;
    }
    return true;
  };
  const token = fc.constantFrom(
    ...'b2-b3|a7-a6|b1*|c1+|OUT|#|(|)|{|}|[|]|"|\\|;|\n| |1.|2...|*|1-0|$|$3|%|[Position "|[__proto__ "x"]'.split("|"),
  );
  const soup = fc.array(fc.oneof(token, fc.string({ unit: "binary", maxLength: 2 }))).map((parts) => parts.join(""));
  const damaged = fc
    .tuple(fc.nat(clean.length), fc.nat(20), soup)
    .map(([at, cut, insert]) => clean.slice(0, at) + insert + clean.slice(at + cut));
  const bytes = fc.uint8Array({ maxLength: 200 });

  test.each([
    ["records", parseRecords],
    ["positions", engine.parseStart],
    ["moves", (text) => engine.parseMove(engine.parsePosition(engine.START), text)],
  ])("%s", async (_, parse) => {
    const property = fc.property(fc.oneof(soup, damaged, bytes), (input) =>
      survives(() => parse(typeof input === "string" ? input : decodeRecord(input))),
    );
    await fc.assert(property, { numRuns: 4000 });
  });

  test("a file in an encoding that cannot be decoded is refused by name", () => {
    const utf32 = new Uint8Array(Uint32Array.from("\ufeff1. b2-b3", (character) => character.charCodeAt(0)).buffer);
    expect(() => decodeRecord(utf32)).toThrow("save it as UTF-8");
  });
});
