import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tick } from "../../src/game/commands.ts";
import { HOUR } from "../../src/game/limits.ts";
import { table } from "./table.ts";

const TEN_HOURS = 36_000;

function reach(it, hour, outages) {
  it.now = hour * HOUR;
  const intervals = outages.map(([from, until]) => ({ from: from * HOUR, until: until * HOUR }));
  return it.take(tick(it.match, it.now, intervals));
}
const deadlineHour = (it) => it.game.deadline && Date.parse(it.game.deadline) / HOUR;

test.each([
  ["within the turn", 5, [[1, 3]], 12],
  ["across the deadline", 20, [[9, 20]], 21],
  ["that began before the turn", 5, [[-4, 1]], 11],
  ["that ended before the turn", 5, [[-4, -1]], 10],
  ["that began after the deadline", 20, [[10, 20]], null],
  ["after which the clock ran out all the same", 20, [[1, 3]], null],
  [
    "that only an earlier one brings within the turn",
    14,
    [
      [1, 3],
      [11, 14],
    ],
    15,
  ],
  [
    "that overlaps another",
    6,
    [
      [1, 4],
      [2, 5],
    ],
    14,
  ],
])("an outage %s, on a clock of ten hours", (_, hour, outages, deadline) => {
  const it = reach(table({ clock: { perMove: TEN_HOURS } }), hour, outages);
  expect(deadlineHour(it)).toBe(deadline);
  expect(it.game.credited).toBe(deadline > 10 ? (deadline - 10) * 3600 : undefined);
  const { version } = it.game;
  expect(reach(it, hour, outages).game.version).toBe(version);
});

test("an earlier outage that is declared later still counts", () => {
  const it = reach(table({ clock: { perMove: TEN_HOURS } }), 6, [[4, 5]]);
  expect(
    deadlineHour(
      reach(it, 7, [
        [1, 3],
        [4, 5],
      ]),
    ),
  ).toBe(13);
});

test("a bank keeps what it got back, and the next turn gets nothing", () => {
  const it = reach(table({ clock: { bank: TEN_HOURS, increment: 0 } }), 4, [[1, 4]]).play("b2-b3");
  expect(reach(it, 4, [[1, 4]]).game.banks).toEqual({ white: 9 * 3600, black: TEN_HOURS });
  expect(it.game.credited).toBeUndefined();
});

test("a clock that was paused gets back only the time that it ran", () => {
  const it = table({ clock: { perMove: TEN_HOURS } }).do("white", "pause", { seconds: 7200 });
  expect(deadlineHour(reach(it, 5, [[1, 5]]))).toBe(15);
});

test("however a turn is paused and its outages are declared, it gets back just the hours in which it ran and was out", () => {
  const hours = fc.array(fc.record({ isPaused: fc.boolean(), isOut: fc.boolean() }), { maxLength: 12 });
  const property = fc.property(hours, fc.nat(12), (turn, declaredAt) => {
    const it = table({ clock: { perMove: 2 * TEN_HOURS } });
    const outages = turn.flatMap(({ isOut }, hour) => (isOut ? [[hour, hour + 1]] : []));
    for (const [hour, { isPaused }] of turn.entries()) {
      reach(it, hour, hour >= declaredAt ? outages.filter(([, until]) => until <= hour) : []);
      it.do("white", isPaused ? "pause" : "resume");
    }
    reach(it, turn.length, outages).do("white", "resume");
    const spent = turn.filter(({ isPaused, isOut }) => !isPaused && !isOut).length;
    expect(deadlineHour(reach(it, turn.length, outages))).toBe(turn.length + 20 - spent);
  });
  return fc.assert(property, { seed: 22 });
});
