// A backup of a site in use, whose parts are of different moments.
import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { HOUR } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import { asOperator, call, documentsOf, emptySite, settled, skip, start } from "./harness.ts";
import { newPlayer, postChallenge } from "./people.ts";
import { backUp, beginRestore, finishRestore, loseSite, restore, rowsOf, settle } from "./whole-site.ts";

beforeEach(async () => {
  await emptySite();
  skip(HOUR);
});

async function restoreAfresh(pages) {
  await loseSite();
  await restore(pages);
  await settle();
}

/** A backup in which `work` happens just before this part is read. */
const backUpAround = (part, work) => backUp(async (cursor) => cursor === part && (await work()));

const readChallenge = async ({ id }) => (await call("GET", `/api/challenges/${id}`)).body;

test.each(["rooms", "players", "former_players"])(
  "a merge just before the %s are read is restored whole",
  async (part) => {
    const [phone, laptop] = [await newPlayer(), await newPlayer()];
    const [table, { id }] = [await phone.start(), await postChallenge(phone)];
    await restoreAfresh(await backUpAround(part, () => laptop.call("POST", "/merge", { key: phone.key })));
    expect([
      verdict(await phone.call("GET", "")),
      (await laptop.call("GET", "")).body,
      await laptop.games(),
    ]).toMatchObject([
      "401 unauthorized",
      { gamesInProgress: 1, challenges: [{ id, status: "open" }] },
      [{ id: table.id, lost: false }],
    ]);
    for (const token of [table.tokens.white, laptop.key]) {
      expect(verdict(await call("GET", `${table.path}/seat`, { token }))).toBe("200");
    }
  },
);

test("a place stays taken only if its game is in the backup, and a challenge closed meanwhile is closed", async () => {
  const zoe = await newPlayer();
  const [taken, closed] = [await postChallenge(zoe, { maxGames: 2 }), await postChallenge(zoe)];
  const take = () => call("POST", `/api/challenges/${taken.id}/accept`, { body: {} });
  await take();
  const close = () => call("DELETE", `/api/challenges/${closed.id}`, { token: zoe.key });
  await restoreAfresh(await backUpAround("players", () => take().then(close)));
  expect([await readChallenge(taken), await readChallenge(closed), (await zoe.call("GET", "")).body]).toMatchObject([
    { games: 1, status: "open" },
    { status: "closed" },
    { gamesInProgress: 1 },
  ]);
});

test.each([
  ["lacks", () => [], []],
  ["has in a later page", (page) => [page], ["b2-b3"]],
])("a rematch that the backup %s can be played", async (_, pagesOfRematch, moves) => {
  const zoe = await newPlayer();
  const table = await zoe.start();
  await table.as("white", "POST", "/resign");
  await table.agree("white", "rematch").then(() => settled(table));
  const { id, token } = (await table.seat("black")).rematch;
  await call("POST", `/api/games/${id}/moves`, { token, body: { move: "b2-b3", ply: 0, takebacks: 0 } });
  const pages = (await backUp()).flatMap((page) => {
    const only = (isWanted) => ({ ...page, objects: page.objects.filter((object) => (object.id === id) === isWanted) });
    return page.part === "rooms" ? [only(false), ...pagesOfRematch(only(true))] : [page];
  });
  await restoreAfresh(pages);
  expect([
    (await call("GET", `/api/games/${id}`)).body.moves,
    verdict(await call("GET", `/api/games/${id}/seat`, { token })),
  ]).toEqual([moves, "200"]);
  expect((await zoe.games())[0]).toMatchObject({ id, ply: moves.length });
});

test("a restore into a living site brings back nothing of a player who was deleted since", async () => {
  const zoe = await newPlayer();
  const table = await zoe.start();
  await table.as("white", "POST", "/resign").then(() => settled(table));
  const challenge = await postChallenge(zoe);
  const pages = await backUp();
  await zoe.call("DELETE", "");
  await restore(pages);
  expect([await rowsOf("seats"), await readChallenge(challenge)]).toMatchObject([[], { name: "", status: "closed" }]);
});

test("a player of format 2 with 20,000 finished games is restored, and keeps none of them in their object", async () => {
  const zoe = await newPlayer();
  const table = await zoe.start();
  const pages = await backUp();
  const [saved] = pages.find(({ part }) => part === "players").objects;
  const { state } = JSON.parse(saved.json);
  const seats = Array.from({ length: 20_000 }, (_, id) => ({
    id: `${id}`.padStart(16, "0"),
    color: "white",
    finishedAt: Date.now(),
  }));
  saved.json = JSON.stringify({ state: { ...state, muted: [], blocked: [] }, documents: { seats }, jobs: [] });
  await restoreAfresh(pages);
  expect((await documentsOf(zoe.stub)).seats).toEqual([{ id: table.id, color: "white" }]);
});

test.each(["{", "null", "{}", '{"state":{},"documents":{},"jobs":[]}'])(
  "the entry %s is named, and stops no other",
  async (json) => {
    const [zoe, table] = [await newPlayer(), await start()];
    const pages = await backUp();
    await loseSite();
    await beginRestore();
    const id = "0".repeat(16);
    for (const page of pages.filter(({ objects }) => objects.length > 0)) {
      const answer = await asOperator(
        "POST",
        "/api/backup",
        JSON.stringify({ ...page, objects: [{ id, json }, ...page.objects] }),
      );
      expect([verdict(answer), answer.body.detail]).toEqual(["400 invalid_request", expect.stringContaining(id)]);
    }
    await finishRestore();
    expect([verdict(await zoe.call("GET", "")), (await table.read()).status]).toEqual(["200", "playing"]);
  },
);

test("a row that lacks a value is named, and stops no other", async () => {
  const rows = [
    { address: "a", proof: null },
    { address: "b", proof: "p" },
  ];
  await beginRestore();
  const answer = await asOperator(
    "POST",
    "/api/backup",
    JSON.stringify({ format: 2, part: "proofs", savedAt: 0, objects: [], rows }),
  );
  expect([answer.body.detail, await rowsOf("proofs")]).toEqual([expect.stringContaining("proofs 1"), [rows[1]]]);
  await finishRestore();
});

test("a challenge whose player the backup lacks is closed", async () => {
  const challenge = await postChallenge(await newPlayer(), { public: true });
  await restoreAfresh((await backUp()).filter(({ part }) => part !== "players"));
  expect([await readChallenge(challenge), (await call("GET", "/api/challenges")).body]).toMatchObject([
    { status: "closed" },
    { challenges: [] },
  ]);
});

test("a restore mends the lists of a site that has lost them and has kept its objects", async () => {
  const zoe = await newPlayer();
  const [{ id }, challenge] = [await zoe.start(), await postChallenge(zoe)];
  const pages = await backUp();
  for (const table of ["seats", "challenges"]) await env.DB.exec(`DELETE FROM ${table}`);
  await restore(pages);
  expect([await zoe.games(), await readChallenge(challenge)]).toMatchObject([[{ id }], challenge]);
});
