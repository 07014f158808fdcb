import { expect, test } from "vitest";
import { nextTick } from "../../src/game/commands.ts";
import { DAY, HOUR } from "../../src/game/limits.ts";
import { table } from "./table.ts";

const threeDays = { clock: { perMove: (3 * DAY) / 1000 } };
const left = (it) => Date.parse(it.game.deadline) - it.now;

test("the clock starts when the second seat is taken, and each move resets it", () => {
  const it = table({ ...threeDays, joined: false }).play("b2-b3");
  it.wait(10 * DAY);
  expect(it.game.deadline).toBeNull();
  expect(left(it.join())).toBe(3 * DAY);
  it.wait(DAY);
  expect(left(it.play("a7-a6"))).toBe(3 * DAY);
});

test("a game ends at its deadline, and not a millisecond before", () => {
  const it = table(threeDays).play("b2-b3", "a7-a6");
  it.wait(3 * DAY - 1);
  expect(it.game.result).toBeNull();
  expect(it.wait(1)).toEqual(["game.finished"]);
  expect(it.game).toMatchObject({ result: { winner: "black", reason: "timeout" }, deadline: null, listed: true });
});

test.each([[[]], [["b2-b3"]]])("timing out before one's first move aborts: %j", (moves) => {
  const it = table(threeDays).play(...moves);
  it.wait(3 * DAY);
  expect(it.game).toMatchObject({ result: { winner: null, reason: "aborted", late: it.game.turn }, listed: false });
});

test("a bank gains its increment, up to what it started with", () => {
  const it = table({ clock: { bank: 100, increment: 10 } });
  it.wait(30_000);
  it.play("b2-b3").wait(2000);
  expect(it.play("a7-a6").game.banks).toEqual({ white: 80, black: 100 });
  expect(left(it)).toBe(80_000);
});

test("a takeback earns no increment", () => {
  const it = table({ clock: { bank: 100, increment: 10 } }).play("b2-b3");
  it.wait(30_000);
  expect(it.do("white", "offer", { kind: "takeback" }).answer("black", "accept").game.banks.black).toBe(70);
});

test("reminders come at half time and near the end, once each, and a move cancels them", () => {
  const it = table(threeDays);
  expect(nextTick(it.match)).toBe(36 * HOUR);
  expect([it.wait(36 * HOUR), it.wait(HOUR), it.wait(28 * HOUR), it.wait(HOUR)]).toEqual([["half"], [], ["final"], []]);
  expect(it.play("b2-b3").wait(35 * HOUR)).toEqual([]);
  expect(it.wait(36 * HOUR)).toEqual(["final"]);
  expect(it.events.at(-1).to).toBe("black");
});

test("a game with no clock gets one nudge, and then has nothing to wake for", () => {
  const it = table();
  expect([it.wait(7 * DAY - 1), it.wait(1), it.wait(900 * DAY)]).toEqual([[], ["nudge"], []]);
  expect(nextTick(it.match)).toBe(Infinity);
  expect(() => it.do("white", "pause")).toThrow("no_clock");
});

test("a pause moves the deadline, ends by itself, and uses up the vacation", () => {
  const it = table(threeDays).play("b2-b3", "a7-a6");
  it.wait(DAY);
  expect(left(it.do("white", "pause"))).toBe(16 * DAY);
  expect(it.game.pausedUntil.white).toBe(new Date(15 * DAY).toISOString());
  expect(it.wait(14 * DAY)).toEqual([]);
  expect([it.game.pausedUntil.white, left(it)]).toEqual([null, 2 * DAY]);
  expect(() => it.do("white", "pause")).toThrow("no_vacation");
});

test("moving or resuming ends a pause and gives back the rest", () => {
  const it = table(threeDays).do("white", "pause");
  it.wait(2 * DAY);
  expect(left(it.do("white", "resume"))).toBe(3 * DAY);
  it.do("white", "pause", { seconds: (5 * DAY) / 1000 }).wait(DAY);
  expect(it.play("b2-b3").match.seats.white).toMatchObject({ pausedUntil: null, vacationLeft: 11 * DAY });
});

test("a pause taken off turn holds the clock when the turn comes, and leaves the opponent's running", () => {
  const it = table(threeDays).do("black", "pause", { seconds: (5 * DAY) / 1000 });
  expect(left(it)).toBe(3 * DAY);
  it.wait(DAY);
  expect(left(it.play("b2-b3"))).toBe(7 * DAY);
});
