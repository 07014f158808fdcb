import { beforeEach, expect, test, vi } from "vitest";
import { groupOf, knownList, noteGame, pathToSeat } from "../../src/web/data/games.ts";
import { changeIdentity, currentIdentity, playerKey } from "../../src/web/data/identity.ts";
import { lastHeard, noteWaiting, waitingElsewhere } from "../../src/web/data/next-games.ts";
import { allPasses, forgetPass, keepPass } from "../../src/web/data/passes.ts";
import { addToMyGames, readGamesInProgress, readNextPage, refreshGames } from "../../src/web/data/read-games.ts";
import { load, save, storedKeys } from "../../src/web/data/storage.ts";
import { upgradeStorage } from "../../src/web/data/upgrade.ts";
import { emptyBrowser } from "./storage-area.ts";

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();
const game = (id, fields = {}) => ({ id, version: 1, status: "playing", turn: "white", moves: [], ...fields });
const over = (days) => ({ status: "finished", result: { winner: "white" }, finishedAt: inDays(-days) });
const row = (id, fields = {}) => ({ ...game(id), color: "white", lost: false, seat: { token: `t${id}` }, ...fields });
const refusal = (code) => Response.json({ code, detail: code }, { status: 400 });

let browser, answers, requests, badge;
beforeEach(() => {
  browser = emptyBrowser();
  [answers, requests] = [{ "GET /api/challenges": () => ({ challenges: [] }) }, []];
  vi.stubGlobal("navigator", { setAppBadge: async (count) => (badge = count) });
  vi.stubGlobal("fetch", async (url, { method }) => {
    const route = `${method} ${url.split("?")[0]}`;
    requests.push(route);
    const answer = answers[route](url);
    return answer instanceof Response ? answer : Response.json(answer);
  });
  changeIdentity({ type: "keyReceived", key: "pk_one", cookieAt: Date.now() });
  lastHeard.set(undefined);
  lists([]);
});

function lists(games, next = null) {
  answers["GET /api/me/games"] = () => ({ name: "", games, next });
}
const hold = (id, color = "white") => keepPass({ id, color, token: `t${id}`, status: "free", openedAt: 1 });
const held = () => allPasses().map(({ id, status }) => `${id} ${status}`);
const shown = () => knownList().games.map((known) => `${known.game.id} ${groupOf(known)}`);
async function visit() {
  requests = [];
  await refreshGames();
  return shown();
}

test("one request gives the games in order and the badge, and no token is kept", async () => {
  lists([
    row("old", over(9)),
    row("new", over(1)),
    row("lost", { lost: true, seat: null }),
    row("theirs", { turn: "black", deadline: inDays(1) }),
    row("offer", { ...over(2), offer: { kind: "rematch", by: "black" } }),
    row("untimed"),
    row("late", { deadline: inDays(5) }),
    row("soon", { deadline: inDays(2) }),
  ]);
  expect((await visit()).join(", ")).toBe(
    "soon waiting, late waiting, untimed waiting, offer waiting, theirs others, lost lost, new finished, old finished",
  );
  expect([requests.length, badge]).toEqual([1, 4]);
  expect(JSON.stringify(browser.localStorage)).not.toContain("tsoon");
  expect(waitingElsewhere("soon").map(pathToSeat)).toEqual(["/g/late", "/g/untimed"]);
});

test("a move just played is not to do, however the list lags, until the opponent answers", async () => {
  lists([row("a")]);
  await visit();
  noteGame(game("a", { version: 2, turn: "black" }), "white");
  noteGame(game("a"), "white");
  expect([badge, await visit()]).toEqual([0, ["a others"]]);
  lists([row("a", { version: 3 })]);
  expect(await visit()).toEqual(["a waiting"]);
});

test("the last list outlives a failure, but not its key", async () => {
  lists([row("a")]);
  await visit();
  answers["GET /api/me/games"] = () => refusal("internal");
  await expect(visit()).rejects.toThrow("internal");
  expect(shown()).toEqual(["a waiting"]);
  answers["GET /api/me/games"] = () => refusal("unauthorized");
  expect([await visit(), playerKey()]).toEqual([[], undefined]);
});

test("a key that an empty site refused is taken up again once the site is restored", async () => {
  lists([row("a")]);
  await visit();
  answers["GET /api/me/games"] = answers["PUT /api/restore"] = () => refusal("unauthorized");
  for (const _visit of [1, 2]) expect([await visit(), playerKey()]).toEqual([[], undefined]);
  answers["PUT /api/restore"] = () => ({ kept: true });
  lists([row("a"), row("b")]);
  expect([await visit(), playerKey(), currentIdentity().status]).toEqual([
    ["a waiting", "b waiting"],
    "pk_one",
    "player",
  ]);
});

test("a visit adds no seat to the player's, and drops the pass to a seat that is theirs", async () => {
  for (const id of ["listed", "lost", "loose"]) hold(id);
  lists([row("listed"), row("lost", { lost: true, seat: null })]);
  await visit();
  expect([requests, held().sort()]).toEqual([["GET /api/me/games"], ["loose free", "lost free"]]);
});

test("seats are added when asked for, and one that cannot be stays with the reason", async () => {
  for (const id of ["a", "b", "c"]) hold(id);
  answers["POST /api/me/games"] = () => ({
    taken: [{ id: "a", color: "white" }],
    refused: [
      { id: "b", code: "seat_has_player" },
      { id: "c", code: "unauthorized" },
    ],
  });
  await addToMyGames(allPasses());
  expect(held()).toEqual(["b owned", "c ended"]);
});

test("a later page adds to the list", async () => {
  lists([row("a")], "cursor");
  expect([await visit(), requests.length]).toEqual([["a waiting"], 1]);
  lists([row("b", over(1))]);
  await readNextPage();
  expect(shown()).toEqual(["a waiting", "b finished"]);
});

test("reading the games in progress drops those that have ended, and leaves the finished", async () => {
  lists([row("a"), row("b"), row("c", over(1))]);
  await visit();
  lists([row("b"), row("d")]);
  await readGamesInProgress();
  expect(waitingElsewhere("c", ["b"]).map(({ id }) => id)).toEqual(["d", "b"]);
  expect(shown()).toContain("c finished");
});

test("the games that a move's answer names replace the list's, less those just answered here", async () => {
  lists([row("stale"), row("answered")]);
  await visit();
  noteGame(game("answered", { version: 2, turn: "black" }), "white");
  noteWaiting(["answered", "new"].map((id) => ({ id, color: "white", version: 1 })));
  expect(waitingElsewhere("here").map(({ id }) => id)).toEqual(["new"]);
});

test("the address of a seat names its side only if this browser has the other too", async () => {
  lists([row("one"), row("both"), row("both", { color: "black" })]);
  await visit();
  expect(["one", "both"].map((id) => pathToSeat({ id, color: "white" }))).toEqual(["/g/one", "/g/both#color=white"]);
});

test("forgetting a game leaves nothing of it, once its last pass has gone", () => {
  const id = "forgotten";
  const entries = {
    [`explored.${id}.white`]: { unsaved: [] },
    [`unsent.${id}`]: { move: "b2-b3" },
    [`read.${id}`]: "Monday",
    [`side.${id}`]: "white",
    [`attempt./games/${id}/seat/token`]: { key: "k" },
    lastGame: `/g/${id}`,
  };
  for (const [key, value] of Object.entries(entries)) save(key, value);
  for (const color of ["white", "black"]) hold(id, color);
  hold("kept");
  const stored = () => JSON.stringify([browser.localStorage, browser.sessionStorage]);
  forgetPass({ id, color: "white" }, false);
  expect(stored()).toContain(`read.${id}`);
  forgetPass({ id, color: "black" }, false);
  expect(stored()).not.toContain(id);
  expect(held()).toEqual(["kept free"]);
});

function upgrade(entries) {
  for (const [key, value] of Object.entries(entries)) browser.otherTabWrites(key, value);
  upgradeStorage();
}

test("the seats of an earlier release become passes, and its other notes of them go", () => {
  upgrade({
    "seat.a.white": { token: "ta" },
    "seat.b.black": { token: "tb", offered: true },
    "settled.a.white": "ta",
    "over.a": game("a", over(1)),
    "followed.a": true,
    "unsent.a": { move: "b2-b3", message: "Hello" },
    "explored.b.black": { tokenEnd: "replaced", unsaved: [] },
  });
  expect(allPasses()).toMatchObject([{ token: "ta" }, { token: "tb", color: "black" }]);
  expect(storedKeys().sort()).toEqual(["draft.a.white", "pass.a.white", "pass.b.black", "player", "unsent.a"]);
  expect(load("draft.a.white").text).toBe("Hello");
});

test("the list of an earlier release shows at once, and its seats need no pass after the next visit", async () => {
  const known = (id, listed) => ({ game: game(id), color: "white", lost: false, listed, seenAt: 1 });
  upgrade({
    list: { key: "pk_one", games: [known("a", true), known("loose", false)], next: "cursor" },
    ...Object.fromEntries(["a", "loose", "far"].map((id) => [`seat.${id}.white`, { token: id, offered: true }])),
  });
  expect([shown(), held()]).toEqual([["a waiting"], ["a free", "loose free"]]);
  lists([row("a")]);
  await visit();
  expect(held()).toEqual(["loose free"]);
});
