import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { formatPosition, positionAfter, START } from "../../src/engine/index.ts";
import { changeExplored, NOTHING_EXPLORED, upToDate } from "../../src/game/explored.ts";
import { changed } from "../../src/game/lines.ts";
import { Notebook, SAVE_DELAY } from "../../src/web/data/notebook.ts";
import { forgetPass, keepPass } from "../../src/web/data/passes.ts";
import { storedKeys } from "../../src/web/data/storage.ts";
import { repliesIn } from "../../src/web/game/explore/lines.tsx";
import { emptyBrowser } from "./storage-area.ts";

beforeEach(() => {
  vi.useFakeTimers();
  emptyBrowser();
});
afterEach(() => vi.useRealTimers());

const split = (line) => (line ? line.split(" ") : []);
const joined = (lines) => lines.map((line) => line.join(" "));

/** The room's own rules, behind a network that can lose a request or its answer. */
function room() {
  const server = { moves: [], stored: NOTHING_EXPLORED, writes: 0, loses: "" };
  const match = () => ({
    moves: server.moves,
    takebacks: 0,
    position: formatPosition(positionAfter(START, server.moves)),
  });
  async function write(changes) {
    server.writes++;
    if (server.loses === "request") throw new Error("lost");
    const { explored, skipped } = changeExplored(server.stored, match(), {
      changes,
      ply: server.moves.length,
      takebacks: 0,
    });
    server.stored = explored;
    if (server.loses === "answer") throw new Error("lost");
    return { ...explored, skipped };
  }
  const effects = {
    moves: () => server.moves,
    read: async () => upToDate(server.stored, match()),
    write,
  };
  // Each id has its own place in storage, as a device has.
  function device(id) {
    keepPass({ id, color: "white", token: "t" });
    const notebook = new Notebook({ id, color: "white" }, effects);
    return Object.assign(notebook, { close: notebook.open(), add: (line) => notebook.change("add", split(line)) });
  }
  return { server, device, saved: () => joined(server.stored.lines) };
}

test.each([
  [["a b"], "add", "a", ["a b"]],
  [["a b", "c"], "add", "a b d", ["a b d", "c"]],
  [["a b", "c"], "add", "a d", ["a b", "a d", "c"]],
  [["a b", "c"], "add", "e", ["a b", "c", "e"]],
  [["a b c", "a b d", "e"], "remove", "a b", ["a", "e"]],
  [["a b", "a c"], "remove", "a b", ["a c"]],
  [["a b"], "remove", "a", []],
  [["a b"], "remove", "c d", ["a b"]],
])("in %j, to %s %j gives %j", (lines, type, line, result) => {
  expect(joined(changed(lines.map(split), { type, line: split(line) }))).toEqual(result);
});

test("there is room for 100 lines of 40 plies", () => {
  const lines = Array.from({ length: 100 }, (_, index) => [String(index)]);
  const fits = (line) => !!changed(lines, { type: "add", line });
  expect([["new"], Array(40).fill("0"), Array(41).fill("0")].map(fits)).toEqual([false, true, false]);
});

test.each([
  ["black", "a", ""],
  ["black", "a b c", "a b"],
  ["white", "a b", ""],
  ["white", "a b c", "a b c"],
])("with White to move, %s's line %j is conditional as %j", (color, line, part) => {
  expect(repliesIn(split(line), { turn: "white" }, color) ?? []).toEqual(split(part));
});

test("moves share one save, a known line costs none, and closing saves at once", async () => {
  const { server, device, saved } = room();
  const phone = device("phone");
  for (const line of ["b2-b3", "b2-b3 a7-a6", "f2-f3"]) phone.add(line);
  await vi.advanceTimersByTimeAsync(SAVE_DELAY);
  phone.add("b2-b3");
  await vi.advanceTimersByTimeAsync(SAVE_DELAY);
  expect([server.writes, saved(), phone.isSaved]).toEqual([1, ["b2-b3 a7-a6", "f2-f3"], true]);
  phone.add("d2-d3");
  phone.close();
  expect(saved()).toContain("d2-d3");
});

test("two devices merge, and neither a stale copy nor a repeat brings back what was deleted", async () => {
  const { server, device, saved } = room();
  const [phone, laptop] = [device("phone"), device("laptop")];
  phone.add("b2-b3 a7-a6");
  server.loses = "answer";
  await phone.sync();
  server.loses = "";
  await laptop.sync();
  laptop.change("remove", ["b2-b3"]);
  laptop.add("d2-d3");
  await laptop.sync();
  phone.add("f2-f3");
  await phone.sync();
  expect([saved(), joined(phone.lines)]).toEqual(Array(2).fill(["d2-d3", "f2-f3"]));
});

test("what could not be saved outlives the page and the opponent's move", async () => {
  const { server, device, saved } = room();
  const phone = device("phone");
  server.loses = "request";
  for (const line of ["b2-b3 a7-a6", "f2-f3 a7-a6"]) phone.add(line);
  await vi.advanceTimersByTimeAsync(SAVE_DELAY);
  expect([phone.trouble.get().failed, phone.isSaved]).toEqual([true, false]);
  phone.close();
  Object.assign(server, { loses: "", moves: ["b2-b3"] });
  expect(joined(device("phone").lines)).toEqual(["a7-a6"]);
  expect(saved()).toEqual(["a7-a6"]);
});

test("lines that are saved after their game is forgotten leave nothing in storage", async () => {
  const { device, saved } = room();
  const notebook = device("g");
  notebook.add("b2-b3");
  forgetPass({ id: "g", color: "white" }, false);
  await vi.advanceTimersByTimeAsync(SAVE_DELAY);
  expect([saved(), storedKeys()]).toEqual([["b2-b3"], []]);
});
