import { expect, test } from "vitest";
import { pick, seededRandom } from "../../src/computer/random.ts";
import {
  formatMove,
  formatPosition,
  legalMoves,
  outcomeAt,
  parsePosition,
  play,
  replay,
} from "../../src/engine/index.ts";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { archived, evict, outboxOf, outside, ring, settled, skip, start, wake } from "./harness.ts";

const CLOCKS = [null, { perMove: (3 * DAY) / 1000 }, { bank: (7 * DAY) / 1000, increment: DAY / 1000 }];
const COMMANDS_A_SEED = 700;

function randomLine(game, random) {
  let position = parsePosition(game.position);
  return Array.from({ length: 2 + Math.floor(random() * 3) }).flatMap(() => {
    const move = pick(legalMoves(position), random);
    if (move === undefined) return [];
    const text = formatMove(position, move);
    position = play(position, move);
    return text;
  });
}

/** Throws commands at one game until it ends. The model is the history, kept from the answers alone. */
async function playOne(random, deliveries) {
  const table = await start({ clock: pick(CLOCKS, random) });
  await table.as("white", "PUT", "/webhook", { url: "https://bot.example.org/" });
  const expectedEvents = [];
  const planned = [];
  let game = await table.read();
  let commands = 0;

  for (let afterEnd = 0; afterEnd < 5; commands++) {
    const color = pick(["white", "black"], random);
    const seen = { ply: game.ply, takebacks: game.takebacks };
    const move = planned.shift() ?? pick(game.legalMoves, random) ?? "a1-a2";
    const choices = [
      [30, () => table.as(game.turn, "POST", "/moves", { move, ...seen })],
      [
        6,
        () =>
          table.as(color, "POST", "/moves", {
            move: pick([move, game.moves.at(-1) ?? "x"], random),
            ...seen,
            ply: Math.max(game.ply - 1, 0),
          }),
      ],
      [8, () => table.as(color, "POST", "/offers", { kind: pick(["takeback", "takeback", "draw"], random) })],
      [
        game.offer ? 30 : 1,
        () =>
          table.as(
            color,
            "POST",
            `/offers/${game.offer?.id}/${pick(["accept", "decline", "decline", "withdraw"], random)}`,
          ),
      ],
      [10, () => planLine(color, seen)],
      [4, () => table.as(color, pick(["PUT", "DELETE"], random), "/pause", { seconds: 86_400 })],
      [2, () => table.as(color, "POST", "/messages", { text: "hello" })],
      [0.3, () => table.as(color, "POST", pick(["/resign", "/abort"], random))],
      [8, async () => void skip(pick([MINUTE, HOUR, HOUR, HOUR, DAY, 2 * DAY], random))],
      [4, async () => void (await ring(table))],
      [4, () => settled(table).then(() => evict(table))],
    ];
    const answer = await pick(
      choices.flatMap(([weight, act]) => Array(Math.ceil(weight * 3)).fill(act)),
      random,
    )();
    expect(answer?.status ?? 200).toBeLessThan(500);

    const next = await table.read();
    const last = replay(next.start, next.moves).at(-1);
    expect(next.position).toBe(formatPosition(last.position));
    if (outcomeAt(last)) expect(next.result).toEqual(outcomeAt(last));
    if (game.result) expect(next).toEqual(game);
    if (next.version === game.version) expect(next).toEqual(game);
    if (next.result?.reason === "timeout" && !game.result) {
      expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(game.deadline));
    }
    if (next.deadline) expect(Date.parse(next.deadline)).toBeGreaterThan(Date.now());
    if (answer?.status >= 400) expect(next.moves).toEqual(game.moves);
    const shared = Math.min(next.ply, game.ply);
    expect([next.moves.slice(0, shared), next.takebacks - game.takebacks]).toEqual([
      game.moves.slice(0, shared),
      Number(next.ply < game.ply),
    ]);

    expectedEvents.push(...next.moves.slice(game.ply), ...(next.ply < game.ply ? ["game.takeback"] : []));
    if (next.result && !game.result) expectedEvents.push("game.finished");
    game = next;
    if (game.result) afterEnd++;
  }

  function planLine(color, seen) {
    const line = randomLine(game, random);
    planned.splice(0, 9, line[0]);
    return table.as(color, "PUT", "/conditionals", { lines: [line], ...seen });
  }

  await settled(table);
  while ((await outboxOf(table)).length > 0) await wake(table);
  const mine = deliveries.filter(({ data }) => data.game.id === table.id);
  expect(mine.flatMap(({ type, data }) => data.move ?? (/takeback|finished/.test(type) ? type : []))).toEqual(
    expectedEvents,
  );
  expect((await archived(table)).map((row) => JSON.parse(row.game))).toEqual([game]);
  return { commands, conditionals: mine.filter(({ data }) => data.conditional).length, takebacks: game.takebacks };
}

test.each([1, 2, 3])(
  "random commands, clock jumps, evictions and failing deliveries break no invariant (seed %i)",
  async (seed) => {
    const random = seededRandom(seed);
    const luck = seededRandom(-seed);
    const deliveries = [];
    const attempts = outside(() => {
      if (luck() < 0.1) return new Response(null, { status: 500 });
      deliveries.push(attempts.at(-1).json);
      return new Response();
    });
    const totals = { commands: 0, conditionals: 0, takebacks: 0 };
    skip(DAY);
    while (totals.commands < COMMANDS_A_SEED) {
      for (const [name, count] of Object.entries(await playOne(random, deliveries))) totals[name] += count;
    }
    expect(Math.min(totals.conditionals, totals.takebacks)).toBeGreaterThan(0);
  },
);
