import { beforeEach, describe, expect, test } from "vitest";
import { ApiError } from "../../src/web/data/errors.ts";
import { noteGame } from "../../src/web/data/games.ts";
import { changeIdentity } from "../../src/web/data/identity.ts";
import { keepPass, passesIn } from "../../src/web/data/passes.ts";
import { openSession } from "../../src/web/data/session.ts";
import { emptyBrowser } from "./storage-area.ts";

let browser;
beforeEach(() => {
  browser = emptyBrowser();
});

const settle = () => new Promise((resolve) => setImmediate(resolve));
const keep = (token, id = "g", color = "white") => keepPass({ id, color, token, status: "free", openedAt: 1 });
const bePlayer = (key = "pk_mine") => changeIdentity({ type: "keyReceived", key, cookieAt: 1 });
const kept = (id = "g") => passesIn(id).map(({ token }) => token);
const view = (fields = {}) => ({ color: "white", rematch: null, ...fields });
const REFUSED = new ApiError({ code: "unauthorized" });
const UNREACHABLE = new ApiError({ code: "unreachable" });

/** A page whose requests for a seat wait until the test answers them, in any order. */
function open({ link = undefined, color = undefined, game: fields = {}, ...effects } = {}) {
  const game = { players: { white: { name: "Alice" } }, ...fields };
  const [asked, watchers] = [[], []];
  const address = { token: link };
  const store = openSession(
    "g",
    { token: link, color },
    {
      readGame: async () => ({ version: 5, ...game }),
      readSeat({ token }) {
        asked.push({ token, ...Promise.withResolvers() });
        return asked.at(-1).promise;
      },
      resumeReplacement: () => undefined,
      checkIdentity: async () => undefined,
      watch(watcher) {
        watchers.push(watcher);
        return () => undefined;
      },
      showToken: (token) => Object.assign(address, { token }),
      ...effects,
    },
  );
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
      games[index].resolve({ version: index + 2, players: {} });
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
    page.socket().onSeat(view());
    await settle();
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
    expect(page.state()).toMatchObject({ me: { token: "t" }, isLinkUnchecked: false });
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
    expect([kept(), page.state().me, page.state().warning.key]).toEqual([[], undefined, "seatLost.link"]);
  });

  test("stays in the list if the game was erased", async () => {
    keep("t");
    const page = open({ game: { result: {}, finishedAt: "2020-01-01T00:00:00Z" } });
    await page.check("t", REFUSED);
    expect([kept(), page.state().me, page.state().warning]).toEqual([["t"], undefined, undefined]);
  });

  test("is kept until a replacement whose answer was lost has been fetched", async () => {
    keep("old");
    const outcomes = [() => Promise.reject(UNREACHABLE), async () => ({ color: "white", token: "new" })];
    const page = open({ resumeReplacement: () => outcomes.shift()() });
    await expect(page.check("old", REFUSED)).rejects.toBe(UNREACHABLE);
    browser.otherTabWrites("pass.other.white", { token: "x" });
    expect(kept()).toEqual(["old"]);
    await page.check("old", REFUSED);
    page.socket().onSeat(view());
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
    const checking = page.check("dead", REFUSED);
    await page.answer("before", handsOut("good"));
    await checking;
    page.socket().onSeat(view());
    expect([kept(), page.state().me.token, page.state().warning]).toEqual([["good"], "good", undefined]);
  });

  test("keeps no dead token from the first game", async () => {
    const page = open({ game });
    await page.answer("before", handsOut("dead"));
    page.socket().onRefused();
    await page.answer("before", handsOut("dead"));
    page.socket().onGame({ ...game, version: 2 });
    expect([kept(), page.state().me, page.asked]).toEqual([[], undefined, []]);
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

describe("a player's key", () => {
  const mine = view({ hasPlayer: true });
  const listAsOwn = () => noteGame({ id: "g", version: 1, moves: [], players: {} }, "white");
  beforeEach(() => void bePlayer());

  test("opens their seat on the one socket, and leaves no pass", () => {
    const page = open();
    page.socket().onSeat(mine);
    expect(page.state().me).toEqual({ id: "g", color: "white", token: "pk_mine", byKey: true });
    expect([page.watchers.length, page.asked, kept()]).toEqual([1, [], []]);
  });

  test("names its side with every request, since it may hold both", async () => {
    const page = open({ color: "black" });
    page.socket().onSeat(view({ color: "black", hasPlayer: true }));
    expect(await page.request(async (asSeat) => asSeat)).toMatchObject({ token: "pk_mine", color: "black" });
  });

  test("takes over from the link to their own seat", async () => {
    const page = open({ link: "t" });
    page.socket().onSeat(mine);
    await page.answer("pk_mine", mine);
    expect([page.state().me.byKey, page.state().isGuest, kept(), page.watchers.length]).toEqual([true, false, [], 1]);
  });

  test("leaves its holder a guest in someone else's seat", async () => {
    const page = open({ link: "t" });
    page.socket().onSeat(mine);
    await page.answer("pk_mine", REFUSED);
    expect([page.state().me.token, page.state().isGuest]).toEqual(["t", true]);
    expect(passesIn("g")).toMatchObject([{ token: "t", status: "owned", name: "Alice" }]);
  });

  test("opens the seat in place of a dead link", async () => {
    const page = open({ link: "old" });
    await page.check("old", REFUSED);
    expect([page.socket().token, page.state().warning]).toEqual(["pk_mine", undefined]);
  });

  test("goes on when the link that the socket showed is replaced", async () => {
    listAsOwn();
    const page = open({ link: "t" });
    page.socket().onSeat(mine);
    await settle();
    page.socket().onRefused();
    await settle();
    expect([page.socket().token, page.state().me.color, page.state().warning]).toEqual(["pk_mine", "white", undefined]);
  });

  test("that was shown just before a join is not refused just after it", async () => {
    const page = open();
    void page.socket().onSeatStale();
    page.sitDown({ color: "white" });
    await page.answer("pk_mine", REFUSED);
    expect([page.watchers.length, page.socket().token, page.state().me.color]).toEqual([2, "pk_mine", "white"]);
  });

  test("makes a spectator of one who has no seat, without a word", async () => {
    const page = open();
    page.socket().onRefused();
    await settle();
    expect(page.state()).toMatchObject({ isSpectator: true, me: undefined, warning: undefined });
  });

  test("that was replaced elsewhere is named as the reason why the seat is gone", async () => {
    bePlayer("pk_replaced");
    listAsOwn();
    const page = open({ checkIdentity: async () => changeIdentity({ type: "keyRefused", key: "pk_replaced" }) });
    page.socket().onSeat(mine);
    page.socket().onRefused();
    await settle();
    expect([page.state().me, page.state().warning.key]).toEqual([undefined, "seatLost.key"]);
  });

  test("is followed when another tab gets a new one", () => {
    const page = open();
    page.socket().onSeat(mine);
    browser.otherTabWrites("player", { status: "player", key: "pk_new", cookieAt: 1 });
    expect([page.socket().token, page.socket().color]).toEqual(["pk_new", "white"]);
  });
});

test("a guest becomes the player when another tab opens their link", async () => {
  const page = open({ link: "t" });
  page.socket().onSeat(view({ hasPlayer: true }));
  await settle();
  expect(page.state().isGuest).toBe(true);
  browser.otherTabWrites("player", { status: "player", key: "pk_mine", cookieAt: 1 });
  await page.answer("pk_mine", view({ hasPlayer: true }));
  expect([page.state().me.token, page.state().isGuest, kept()]).toEqual(["pk_mine", false, []]);
});

test("a tab follows another that takes the seat, replaces its link and forgets it", async () => {
  const page = open();
  browser.otherTabWrites("pass.g.white", { token: "first" });
  page.socket().onSeat(view());
  expect(page.socket().token).toBe("first");
  browser.otherTabWrites("pass.g.white", { token: "second" });
  expect(page.socket().token).toBe("second");
  browser.otherTabWrites("pass.g.black", { token: "other side" });
  expect(page.socket().token).toBe("second");
  browser.otherTabWrites("pass.g.white", undefined);
  expect(page.state().me).toBeUndefined();
});
