import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchGame } from "../../src/web/data/live.ts";
import { emptyBrowser } from "./storage-area.ts";

let browser;
let sockets;
let polls;
let answer;
let heard;

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  vi.spyOn(Math, "random").mockReturnValue(1);
  browser = emptyBrowser();
  [sockets, polls, heard] = [[], [], []];
  answer = () => json({ version: 1 });
  vi.stubGlobal("fetch", async () => {
    polls.push(Date.now());
    return answer();
  });
});
afterEach(() => vi.useRealTimers());

const json = (body, status = 200) => ({ status, ok: status === 200, headers: new Headers(), json: async () => body });
const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);

function watch({ blocked = false, ...options } = {}) {
  class Socket {
    sent = [];
    constructor() {
      sockets.push(this);
      if (blocked) void Promise.resolve().then(() => this.onclose({}));
    }
    send(text) {
      this.sent.push(text);
    }
    close() {}
    says(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
  }
  vi.stubGlobal("WebSocket", Socket);
  return watchGame({
    url: "http://localhost/api/games/g",
    lang: "en",
    onGame: ({ version }) => heard.push(version),
    onSeat: () => heard.push("seat"),
    onSeatStale: async () => void heard.push("seat asked for"),
    onConnection: (online) => online || heard.push("offline"),
    onGone: ({ detail }) => heard.push(detail),
    ...options,
  });
}

const game = (version) => ({ type: "game", game: { version } });

test("a socket that works is the only request", async () => {
  watch({ token: "t" });
  sockets[0].onopen();
  for (const message of [game(2), { type: "seat" }, game(1), game(3)]) sockets[0].says(message);
  await pass(29_000);
  expect([heard, polls, sockets.length]).toEqual([[2, "seat", 3], [], 1]);
  expect(sockets[0].sent).toEqual(['{"type":"auth","token":"t","visible":true}']);
});

test("with no socket it polls, backs off to a minute, stops while hidden and resyncs on waking", async () => {
  watch({ blocked: true });
  await pass(190_000);
  expect(polls.map((time) => time / 1000)).toEqual([0, 1, 2, 4, 8, 16, 32, 64, 124, 184]);
  browser.document.hidden = true;
  answer = () => json({ version: 2 });
  await pass(600_000);
  expect([polls.length, heard.includes(2)]).toEqual([10, false]);
  browser.document.hidden = false;
  browser.document.dispatchEvent(new Event("visibilitychange"));
  await pass(0);
  expect(heard.slice(-2)).toEqual([2, "seat asked for"]);
});

test("a silent socket does not keep the page waiting, and a poll that fails late does not outvote it", async () => {
  const slow = Promise.withResolvers();
  answer = () => slow.promise;
  watch();
  await pass(2000);
  sockets[0].says(game(1));
  slow.reject(new Error());
  await pass(0);
  expect([polls, heard]).toEqual([[2000], [1]]);
});

test("a socket that stops answering is replaced", async () => {
  watch();
  sockets[0].says(game(1));
  await pass(41_000);
  expect([sockets[0].sent, polls, sockets.length]).toEqual([["ping"], [40_000], 2]);
});

test("a check of the seat that fails is tried again", async () => {
  const onSeatStale = vi.fn().mockRejectedValueOnce(new Error());
  watch({ blocked: true, token: "t", onSeatStale });
  await pass(1000);
  expect([heard, onSeatStale.mock.calls.length]).toEqual([[1, "offline"], 2]);
});

test("an erased game has its token checked once, and is then left alone", async () => {
  watch({ token: "t" });
  sockets[0].says(game(1));
  sockets[0].onclose({ reason: "done" });
  await pass(600_000);
  expect([heard, sockets.length]).toEqual([[1, "seat asked for"], 1]);
});

test.each([404, 410])("a %i ends the watch", async (status) => {
  answer = () => json({ detail: "No such game." }, status);
  watch({ blocked: true });
  await pass(600_000);
  expect([heard, polls]).toEqual([["No such game."], [0]]);
});

test.each([
  [null, 1],
  [{ winner: "white" }, 0],
])("a casual watcher reads a cached copy first: with the result %o it opens %i socket", async (result, count) => {
  answer = () => json({ version: 1, result });
  watch({ casual: true });
  await pass(5000);
  expect([polls, sockets.length]).toEqual([[0], count]);
});

test("a page that has had its game waits through a 404, and takes the game once it is restored", async () => {
  answer = () => json({ detail: "No such game." }, 404);
  watch();
  sockets[0].says(game(7));
  sockets[0].onclose({});
  await pass(1000);
  sockets[1].says(game(10_003));
  expect(heard).toEqual([7, "offline", 10_003]);
});

test("in a quick game a silent socket is noticed in three seconds, and no outage slows the tries", async () => {
  const quick = { version: 1, quick: true, status: "playing" };
  answer = () => Promise.reject(new Error());
  watch({ token: "t", onLag: (isLagging) => isLagging && heard.push("lag") });
  for (const message of [{ type: "game", game: quick }, { type: "seat" }]) sockets[0].says(message);
  await pass(3000);
  expect([polls, heard]).toEqual([[3000], [1, "seat", "lag", "offline"]]);
  await pass(3_600_000);
  expect(Math.max(...polls.slice(1).map((time, index) => time - polls[index]))).toBeLessThan(4000);
});
