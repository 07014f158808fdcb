import { beforeEach, expect, test, vi } from "vitest";
import { forgetGame, listEntries, noteGame, pathToGame, waitingElsewhere } from "../../src/web/data/games.ts";
import { changeIdentity, currentIdentity, playerKey } from "../../src/web/data/identity.ts";
import { readGamesInProgress, readNextPage, refreshGames } from "../../src/web/data/read-games.ts";
import { keepSeat, seatsIn } from "../../src/web/data/seats.ts";
import { save } from "../../src/web/data/storage.ts";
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
  [answers, requests] = [{}, []];
  vi.stubGlobal("navigator", { setAppBadge: async (count) => (badge = count) });
  vi.stubGlobal("fetch", async (url, { method }) => {
    const route = `${method} ${url.split("?")[0]}`;
    requests.push(route);
    const answer = answers[route](url);
    return answer instanceof Response ? answer : Response.json(answer);
  });
  changeIdentity({ type: "keyReceived", key: "pk_one", cookieAt: Date.now() });
  lists([]);
});

function lists(games, next = null) {
  answers["GET /api/me/games"] = () => ({ name: "", games, next });
}
function hold(id, token = `t${id}`) {
  keepSeat({ id, color: "white", token }, true);
}
const shown = () => listEntries().map(({ id, group }) => `${id} ${group}`);
async function visit() {
  requests = [];
  await refreshGames();
  return shown();
}

test("one request gives the games in order, their seats and the badge", async () => {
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
  expect([requests.length, badge, seatsIn("soon")[0].token]).toEqual([1, 4, "tsoon"]);
  expect(waitingElsewhere(listEntries(), "soon").map(pathToGame)).toEqual(["/g/late", "/g/untimed"]);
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
  answers["GET /api/me/games"] = answers["GET /api/games/a/seat"] = () => refusal("unauthorized");
  answers["GET /api/games/a"] = () => game("a");
  expect([await visit(), playerKey(), badge]).toEqual([["a lost"], undefined, 0]);
});

function emptySite(...ids) {
  answers["GET /api/me/games"] = answers["PUT /api/restore"] = () => refusal("unauthorized");
  for (const id of ids) answers[`GET /api/games/${id}`] = () => refusal("not_found");
}

test("a key that an empty site refused is taken up again once the site is restored", async () => {
  lists([row("a")]);
  await visit();
  emptySite("a");
  for (const _visit of [1, 2]) expect([await visit(), playerKey()]).toEqual([["a gone"], undefined]);
  answers["PUT /api/restore"] = () => ({ kept: true });
  lists([row("a"), row("b")]);
  expect([await visit(), playerKey(), currentIdentity().status]).toEqual([
    ["a waiting", "b waiting"],
    "pk_one",
    "player",
  ]);
});

test("loose seats that an empty site lacked come back too, and are offered to the player", async () => {
  for (const id of ["a", "b", "c"]) hold(id);
  emptySite("a", "b", "c");
  lists([]);
  expect(await visit()).toEqual(["a gone", "b gone", "c gone"]);
  for (const id of ["b", "c"]) answers[`GET /api/games/${id}`] = () => game(id);
  answers["POST /api/me/games"] = () => {
    lists([row("b"), row("c")]);
    return { taken: [], refused: [] };
  };
  await visit();
  expect(requests).toEqual(["GET /api/me/games", "GET /api/games/a"]);
  expect(await visit()).toEqual(["b waiting", "c waiting", "a gone"]);
});

test("the list's token replaces a dead one, but not one that the server has not been shown", async () => {
  hold("a", "dead");
  keepSeat({ id: "b", color: "white", token: "newer" });
  answers["POST /api/me/games"] = () => refusal("internal");
  lists([row("a"), row("b")]);
  await visit();
  expect(["a", "b"].map((id) => seatsIn(id)[0].token)).toEqual(["ta", "newer"]);
});

test("loose seats are read once, and then take turns at one request a visit", async () => {
  for (const id of ["a", "b", "ancient", "erased", "copied"]) hold(id);
  for (const id of ["a", "b"]) {
    answers[`GET /api/games/${id}`] = () => game(id);
    answers[`GET /api/games/${id}/seat`] = () => ({ color: "white" });
  }
  answers["GET /api/games/ancient"] = () => game("ancient", over(90));
  answers["GET /api/games/erased"] = () => refusal("not_found");
  save("over.copied", game("copied", over(60)));
  upgradeStorage();
  expect(await visit()).toEqual(["a waiting", "b waiting", "copied finished", "ancient finished", "erased gone"]);
  for (const id of ["a", "b", "a"]) {
    vi.setSystemTime(Date.now() + 1000);
    noteGame(game(id === "a" ? "b" : "a"), "white");
    await visit();
    expect(requests).toEqual(["GET /api/me/games", `GET /api/games/${id}`]);
  }
  vi.useRealTimers();
  forgetGame(listEntries()[0]);
  expect([shown().length, badge]).toEqual([4, 1]);
});

test("seats that may be on a later page are not asked for one by one", async () => {
  hold("b");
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
  expect(waitingElsewhere(listEntries(), "c", ["b"]).map(({ id }) => id)).toEqual(["d", "b"]);
  expect(shown()).toContain("c finished");
});

test("with a full storage, the list lasts as long as the page and its links carry their tokens", async () => {
  const { setItem } = browser.localStorage;
  browser.localStorage.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  lists([row("a")]);
  await visit();
  expect(listEntries().map(pathToGame)).toEqual(["/g/a#seat=ta"]);
  browser.localStorage.setItem = setItem;
  await visit();
  expect(listEntries().map(pathToGame)).toEqual(["/g/a"]);
});

test("forgetting a game leaves nothing of it, once its last seat has gone", async () => {
  const id = "forgotten";
  const entries = {
    [`seat.${id}.white`]: { token: "first" },
    [`seat.${id}.black`]: { token: "second" },
    [`settled.${id}.white`]: "first",
    [`explored.${id}.white`]: { unsaved: [] },
    [`unsent.${id}`]: { move: "b2-b3" },
    [`read.${id}`]: "Monday",
    [`side.${id}`]: "white",
    [`followed.${id}`]: true,
    [`attempt./games/${id}/seat/token`]: { key: "k" },
    lastGame: `/g/${id}`,
  };
  for (const [key, value] of Object.entries(entries)) save(key, value);
  for (const color of ["white", "black"]) noteGame(game(id), color);
  hold("kept");
  const stored = () => JSON.stringify([browser.localStorage, browser.sessionStorage]);
  const forgetOne = () => forgetGame(listEntries().find((entry) => entry.id === id));
  forgetOne();
  expect(stored()).toContain(`read.${id}`);
  forgetOne();
  expect(stored()).not.toMatch(/forgotten|first|second/);
  expect(shown()).toEqual(["kept others"]);
});
