import { beforeEach, describe, expect, test } from "vitest";
import { ApiError } from "../../src/web/data/errors.ts";
import { keepSeat, seatsIn } from "../../src/web/data/seats.ts";
import { openSession } from "../../src/web/data/session.ts";
import { emptyBrowser } from "./storage-area.ts";

let browser;
beforeEach(() => {
  browser = emptyBrowser();
});

const settle = () => new Promise((resolve) => setImmediate(resolve));
const keep = (token, id = "g", color = "white") => keepSeat({ id, color, token });
const kept = (id = "g") => seatsIn(id).map(({ token }) => token);
const view = (fields = {}) => ({ color: "white", rematch: null, ...fields });
const REFUSED = new ApiError({ code: "unauthorized" });
const UNREACHABLE = new ApiError({ code: "unreachable" });

/** A page whose requests for a seat wait until the test answers them, in any order. */
function open({ link = undefined, game = {}, ...effects } = {}) {
  const [asked, watchers] = [[], []];
  const address = { token: link };
  const store = openSession("g", link, {
    readGame: async () => ({ version: 5, ...game }),
    readSeat({ token }) {
      asked.push({ token, ...Promise.withResolvers() });
      return asked.at(-1).promise;
    },
    resumeReplacement: () => undefined,
    findSeat: async () => ({}),
    offerSeat: () => undefined,
    watch(watcher) {
      watchers.push(watcher);
      return () => undefined;
    },
    showToken: (token) => Object.assign(address, { token }),
    ...effects,
  });
  const socket = () => watchers.at(-1);
  socket().onGame({ version: 1, ...game });
  async function answer(token, outcome) {
    await settle();
    const index = asked.findIndex((request) => request.token === token);
    expect(index, `a request with ${token}`).not.toBe(-1);
    asked.splice(index, 1)[0][outcome instanceof Error ? "reject" : "resolve"](outcome);
    await settle();
  }
  const check = (token, outcome) => Promise.all([socket().onSeatStale(), answer(token, outcome)]);
  return { ...store.actions, state: () => store.state.get(), asked, watchers, address, socket, answer, check };
}

const ORDERS = ["012", "021", "102", "120", "201", "210"].map((order) => [[...order].map(Number)]);

describe("late and reordered answers", () => {
  test.each(ORDERS)("answers in the order %j never take the game or the seat back", async (order) => {
    keep("t");
    const page = open();
    const [games, seats] = [0, 1].map(() => order.map(() => Promise.withResolvers()));
    for (const { promise } of games) void page.changeGame(() => promise);
    for (const { promise } of seats) void page.changeSeat(() => promise);
    for (const [step, index] of order.entries()) {
      games[index].resolve({ version: index + 2 });
      seats[index].resolve(view({ index }));
      await settle();
      const newest = Math.max(...order.slice(0, step + 1));
      expect(page.state()).toMatchObject({ game: { version: newest + 2 }, seat: { index: newest } });
    }
  });

  test("a slow answer does not undo newer news of the seat", async () => {
    keep("t");
    const page = open();
    const slow = Promise.withResolvers();
    const testing = page.changeSeat(() => slow.promise);
    page.socket().onSeat(view({ webhook: { last: { ok: true } } }));
    slow.resolve(view({ webhook: { last: null } }));
    await testing;
    expect(page.state().seat.webhook.last).toEqual({ ok: true });
  });

  test.each([view({ old: true }), REFUSED])("a late answer to a replaced token changes nothing", async (outcome) => {
    keep("old");
    const page = open();
    void page.socket().onSeatStale();
    page.sitDown({ color: "white", token: "new" });
    const before = page.state();
    await page.answer("old", outcome);
    expect([page.state(), kept(), page.socket().token]).toEqual([before, ["new"], "new"]);
  });

  test.each([
    [new ApiError({ code: "stale" }), 5],
    [UNREACHABLE, 1],
  ])("after %s the game is at version %i", async (error, version) => {
    const page = open();
    await expect(page.changeGame(() => Promise.reject(error))).rejects.toBe(error);
    expect(page.state().game.version).toBe(version);
  });
});

describe("a private link", () => {
  test("is checked by the one socket, then kept and taken out of the address", () => {
    keep("dead");
    const page = open({ link: "good" });
    expect(kept()).toEqual(["dead"]);
    page.socket().onSeat(view());
    expect([kept(), page.address.token, page.asked, page.watchers.length]).toEqual([["good"], undefined, [], 1]);
  });

  test("that is old does not push out a good token", async () => {
    keep("good");
    const page = open({ link: "old" });
    await page.check("old", REFUSED);
    expect([kept(), page.socket().token, page.state().warning]).toEqual([["good"], "good", undefined]);
  });

  test("opens even if its first check fails", async () => {
    const page = open({ link: "t" });
    await expect(page.check("t", UNREACHABLE)).rejects.toBe(UNREACHABLE);
    await page.check("t", view());
    expect(page.state()).toMatchObject({ me: { token: "t" }, unchecked: undefined });
  });

  test("stays in the address if the browser cannot keep it", () => {
    browser.localStorage.setItem = () => {
      throw new Error("full");
    };
    const page = open({ link: "t" });
    page.socket().onSeat(view());
    browser.fire("pageshow", { persisted: true });
    expect([page.address.token, page.state().me.token, !!page.state().warning]).toEqual(["t", "t", true]);
  });
});

describe("a refused token", () => {
  test.each([undefined, "t"])("is forgotten, and the page says why (link: %s)", async (link) => {
    keep("t");
    const page = open({ link });
    await page.check("t", REFUSED);
    expect([kept(), page.state().me, page.state().warning]).toEqual([[], undefined, REFUSED]);
  });

  test("stays in the list if the game is over", async () => {
    keep("t");
    const page = open({ game: { result: {} } });
    await page.check("t", REFUSED);
    expect([kept(), page.state().me, page.state().warning]).toEqual([["t"], undefined, undefined]);
  });

  test("is kept until a replacement whose answer was lost has been fetched", async () => {
    keep("old");
    const outcomes = [() => Promise.reject(UNREACHABLE), async () => ({ color: "white", token: "new" })];
    const page = open({ resumeReplacement: () => outcomes.shift()() });
    await expect(page.check("old", REFUSED)).rejects.toBe(UNREACHABLE);
    browser.otherTabWrites("seat.other.white", { token: "x" });
    expect(kept()).toEqual(["old"]);
    await page.check("old", REFUSED);
    expect([kept(), page.state().me.token]).toEqual([["new"], "new"]);
  });
});

describe("a rematch", () => {
  const game = { previous: "first" };
  const handsOut = (token) => view({ rematch: { id: "g", color: "white", token } });
  beforeEach(() => void keep("before", "first", "black"));

  test("opened by a replaced link on a second device gives the seat, whatever the first game hands out", () => {
    const page = open({ game, link: "new" });
    page.socket().onSeat(view());
    expect([page.asked, kept(), page.state().me.token]).toEqual([[], ["new"], "new"]);
  });

  test("takes its seat from the first game, also in place of a dead token", async () => {
    keep("dead");
    const page = open({ game });
    await page.check("dead", REFUSED);
    await page.answer("before", handsOut("good"));
    await page.answer("good", view());
    expect([kept(), page.state().me.token, page.state().warning]).toEqual([["good"], "good", undefined]);
  });

  test("keeps no dead token from the first game", async () => {
    const page = open({ game });
    await page.answer("before", handsOut("dead"));
    await page.answer("dead", REFUSED);
    page.socket().onGame({ ...game, version: 2 });
    expect([kept(), page.state().me, page.asked]).toEqual([[], undefined, []]);
  });

  test("keeps a token that came while the first game was being asked", async () => {
    const page = open({ game });
    await page.answer("before", handsOut("old"));
    browser.otherTabWrites("seat.g.white", { token: "new" });
    await page.answer("old", view());
    expect([kept(), page.state().me.token]).toEqual([["new"], "new"]);
  });

  test("has its token left alone by the first game's page", () => {
    keep("t");
    keep("new", "next");
    open()
      .socket()
      .onSeat(view({ rematch: { id: "next", color: "white", token: "dead" } }));
    expect(kept("next")).toEqual(["new"]);
  });
});

describe("a player's seat", () => {
  const listed = (token) => ({ seat: { id: "g", color: "white", token } });
  /** A page whose searches have these outcomes in turn. */
  function openWith(outcomes, options = {}) {
    const searches = [];
    async function findSeat({ refused, held }) {
      const outcome = outcomes[searches.push({ refused: [...refused], held }) - 1];
      if (outcome instanceof Error) throw outcome;
      return outcome;
    }
    return { ...open({ findSeat, ...options }), searches };
  }

  test("is not looked for on an ordinary visit", async () => {
    keep("t");
    const page = openWith([]);
    await page.check("t", view());
    expect(page.searches).toEqual([]);
  });

  test.each([
    [[{}], 1, undefined],
    [[UNREACHABLE, listed("t")], 2, "t"],
  ])("is looked for until there is an answer: %j", async (outcomes, count, token) => {
    const page = openWith(outcomes);
    for (const version of [2, 3, 4]) {
      await settle();
      page.socket().onGame({ version });
    }
    expect([page.searches.length, page.socket().token]).toEqual([count, token]);
  });

  test.each([
    [listed("new"), ["new"], undefined],
    [{ why: "Lost." }, [], "Lost."],
    [UNREACHABLE, [], REFUSED],
  ])("whose token is refused is looked for: %j", async (outcome, tokens, notice) => {
    keep("old");
    const page = openWith([outcome]);
    await page.check("old", REFUSED);
    expect([page.searches, kept(), page.state().warning]).toEqual([
      [{ refused: ["old"], held: "white" }],
      tokens,
      notice,
    ]);
  });

  test("is found in place of a dead link", async () => {
    const page = openWith([listed("new")], { link: "old" });
    await page.check("old", REFUSED);
    expect([page.socket().token, page.state().warning]).toEqual(["new", undefined]);
  });

  test("is found when another tab gets a key, whatever the old key's search says later", async () => {
    const slow = Promise.withResolvers();
    const page = openWith([slow.promise, listed("new")]);
    browser.otherTabWrites("player", { key: "pk_new" });
    await settle();
    slow.resolve(listed("old"));
    await settle();
    expect(kept()).toEqual([page.socket().token]);
    expect(kept()).toEqual(["new"]);
  });

  test("is offered to the player once for each token, and only if it has no player", () => {
    const taken = [];
    const page = open({ link: "t", offerSeat: ({ token }) => taken.push(token) });
    page.socket().onSeat(view({ hasPlayer: true }));
    expect(taken).toEqual([]);
    page.socket().onSeat(view({ hasPlayer: false }));
    page.socket().onSeat(view({ hasPlayer: false }));
    page.sitDown({ color: "white", token: "new" });
    page.socket().onSeat(view({ hasPlayer: false }));
    expect(taken).toEqual(["t", "new"]);
  });
});

test("a tab follows another that takes the seat, replaces its link and forgets it", async () => {
  const page = open();
  browser.otherTabWrites("seat.g.white", { token: "first" });
  expect(page.socket().token).toBe("first");
  browser.otherTabWrites("seat.g.white", { token: "second" });
  await page.answer("first", REFUSED);
  expect(page.socket().token).toBe("second");
  browser.otherTabWrites("seat.g.black", { token: "other side" });
  expect(page.socket().token).toBe("second");
  browser.otherTabWrites("seat.g.white", undefined);
  expect(page.state().me).toBeUndefined();
});
