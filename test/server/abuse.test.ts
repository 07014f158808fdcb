import { runInDurableObject } from "cloudflare:test";
import { env, exports } from "cloudflare:workers";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { verdict } from "../support/client.ts";
import { asOperator, call, create, documentsOf, dump, emptySite, ORIGIN, roomOf, settled, start } from "./harness.ts";
import { DAILY, meet, newPlayer, once, opponentsOf } from "./people.ts";

const document = (await call("GET", "/api/openapi.json")).body;
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);

const pathFor = ({ path }, table) =>
  path
    .replace("{id}", table.id)
    .replace("{entrant}", "0".repeat(16))
    .replace("{offer}", "draw-2")
    .replace("{voter}", "0b0e7a52-3c1d-4f6a-9b7e-2d5c8f1a4e63")
    .replace("{code}", "ABC123")
    .replace("{answer}", "accept")
    .replace("{part}", "rooms")
    .replace("{backup}/{chunk}", "1/0");

const SUBSCRIPTION = {
  endpoint: "https://example.org/",
  keys: {
    p256dh: "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
    auth: "A".repeat(22),
  },
};

/** A well-formed body for each route that takes one. */
const BODIES = {
  createGame: { name: "A", color: "white", position: "7s/8/8/8/8/8/8/S7 w", clock: { perMove: 60 }, listed: true },
  checkInvite: { invite: "x" },
  joinGame: { invite: "x", name: "A", listed: true },
  move: { move: "b2-b3", ply: 0, takebacks: 0, message: "hi" },
  offer: { kind: "draw" },
  pause: { seconds: 60 },
  setConditionals: { lines: [["b2-b3", "a7-a6", "b3-b4"]], ply: 0, takebacks: 0 },
  editConditionals: { add: [["b2-b3", "a7-a6", "b3-b4"]], remove: [["f2-f3"]], ply: 0, takebacks: 0 },
  changeExplored: { changes: [{ id: "a", type: "add", line: ["f2-f3"] }], ply: 0, takebacks: 0 },
  changeTournament: { name: "B" },
  renameEntrant: { name: "B" },
  handOver: { entrant: "0".repeat(16) },
  vote: { move: "b2-b3", ply: 0 },
  closeVote: { ply: 0 },
  setNote: { text: "hi", revision: 0 },
  joinProgress: { puzzles: [1], lessons: ["a"] },
  sendMessage: { text: "hi" },
  markRead: { until: "2027-01-01T00:00:00.000Z" },
  setWebhook: { url: "https://example.org/", format: "standard", lang: "en", timeZone: "UTC" },
  correctWebhook: { url: "https://example.org/", format: "text" },
  setEmail: { address: "a@example.org", proof: "x", remindersOnly: true },
  setPush: SUBSCRIPTION,
  renewPush: { ...SUBSCRIPTION, old: SUBSCRIPTION },
  setPlayerWebhook: { url: "https://example.org/", format: "standard", lang: "en", timeZone: "UTC" },
  correctPlayerWebhook: { url: "https://example.org/", format: "text" },
  setPlayerPush: SUBSCRIPTION,
  renewPlayerPush: { ...SUBSCRIPTION, old: SUBSCRIPTION },
  rename: { name: "A" },
  createPlayer: { name: "A" },
  renamePlayer: { name: "A" },
  takeInSeats: { seats: [{ id: "0".repeat(16), token: "x" }] },
  pauseAll: { seconds: 60 },
  createChallenge: { clock: { perMove: 60 }, color: "white", maxGames: 2, public: true, bot: true },
  acceptChallenge: { name: "A", bot: true },
  changeOpponent: { muted: true, blocked: true },
  createTournament: { name: "A", clock: { perMove: 60 }, maxEntrants: 4, bots: true, public: true },
  enterTournament: { name: "A", bot: false },
  takeDownTournament: { entrant: "0".repeat(16) },
  setTournamentWebhook: { url: "https://example.org/", format: "standard", lang: "en", timeZone: "UTC" },
  correctTournamentWebhook: { url: "https://example.org/", format: "text" },
  beginRestore: { backup: "file", format: 3 },
  declareOutage: { from: "2020-01-01T00:00:00Z", until: "2020-01-01T01:00:00Z" },
  takeDownChallenge: { bar: true },
  mergePlayer: { key: "x" },
  mailInvite: { address: "a@example.org", lang: "en" },
  checkMailedInvite: { token: "x" },
  acceptMailedInvite: { token: "x", name: "A" },
  confirmEmail: { token: "x" },
  setPlayerEmail: { address: "a@example.org", proof: "x", mode: "digest" },
  confirmPlayerEmail: { token: "x" },
  mailMyLink: { address: "a@example.org" },
  recoverKey: { token: "x" },
};

const OPEN =
  /^(getContact|(get|export|watch|find)Tournament|listChallenges|getChallenge|acceptChallenge|createPlayer|restoreKey|forgetKey|createGame|checkInvite|checkMailedInvite|acceptMailedInvite|joinGame|getGame|getRecord|watchGame|getPushKey|renew(Player)?Push|confirm(Player)?Email|getMailService|mailMyLink|recoverKey|openUnsubscribe|getSubscription|unsubscribe|listArchive|exportArchive|replay|health|oembed|vote|gameFeed|(game|board)(Svg|Png))$/;
const guarded = operations.filter(({ operationId }) => !OPEN.test(operationId));
const isForPlayer = ({ security }) => !!security[0]?.player;
const send = (operation, table, token) =>
  call(operation.method, pathFor(operation, table), {
    token,
    body: BODIES[operation.operationId],
    headers: { "idempotency-key": crypto.randomUUID() },
  });

test.each(guarded)(
  "$method $path is closed to a stranger, an invite, a replaced token and another game's seat",
  async (operation) => {
    const table = await create({ clock: { perMove: 600 } });
    await table.join();
    const replaced = table.tokens.white;
    await table.as("white", "POST", "/seat/token", undefined, { "idempotency-key": crypto.randomUUID() });
    const before = await dump(table);
    for (const token of [undefined, "guess", table.invite, replaced, (await create()).tokens.white]) {
      expect(verdict(await send(operation, table, token))).toBe("401 unauthorized");
    }
    expect(await dump(table)).toEqual(before);
  },
);

test("a player's routes are closed to a replaced key, and to a guess at the present one", async () => {
  const player = await newPlayer();
  const table = await player.start();
  const { key } = (await player.call("POST", "/key", undefined, once())).body;
  for (const operation of guarded.filter(isForPlayer)) {
    for (const token of [player.key, `${key.slice(0, -4)}0000`]) {
      expect(verdict(await send(operation, table, token)), operation.operationId).toBe("401 unauthorized");
    }
  }
});

test("the opponent acts only for their own seat", async () => {
  const results = {};
  for (const operation of guarded.filter((operation) => !isForPlayer(operation))) {
    const table = await start({ clock: { perMove: 600 } });
    await table.as("white", "PUT", "/conditionals", BODIES.setConditionals);
    await table.as("white", "PUT", "/webhook", { url: "https://white.example.org/" });
    const answer = await send(operation, table, table.tokens.black);
    results[operation.operationId] = verdict(answer);
    expect(answer.text).not.toMatch(new RegExp(`${table.tokens.white}|white\\.example|b3-b4`));
    expect((await table.seat("white")).webhook.host).toBe("white.example.org");
    expect((await table.read()).players.white.name).toBe("Zoé");
  }
  expect(Object.fromEntries(Object.entries(results).filter(([, result]) => !result.startsWith("2")))).toEqual({
    takeDown: "401 unauthorized",
    takeDownChallenge: "401 unauthorized",
    takeDownTournament: "401 unauthorized",
    declareOutage: "401 unauthorized",
    backUp: "401 unauthorized",
    restoreBackup: "401 unauthorized",
    listStoredBackups: "401 unauthorized",
    getStoredChunk: "401 unauthorized",
    beginRestore: "401 unauthorized",
    finishRestore: "401 unauthorized",
    abandonRestore: "401 unauthorized",
    getStatus: "401 unauthorized",
    listWorkloads: "401 unauthorized",
    move: "409 not_your_turn",
    answerOffer: "409 offer_gone",
    closeVote: "409 not_allowed",
    cancelInvite: "409 seat_taken",
    mailInvite: "409 seat_taken",
    cancelNextAddress: "409 no_channel",
    replaceInvite: "409 seat_taken",
    resendConfirmation: "409 no_channel",
    mailPlayerLink: "409 no_channel",
    correctWebhook: "409 no_channel",
    setConditionals: "422 bad_line",
    editConditionals: "422 bad_line",
    ...Object.fromEntries(
      ["test", "enable"].flatMap((verb) => ["Webhook", "Email", "Push"].map((kind) => [verb + kind, "409 no_channel"])),
    ),
  });
});

test("what is open to all tells a seat no more than a stranger", async () => {
  const table = await start();
  for (const operation of operations.filter(({ operationId, method }) => OPEN.test(operationId) && method === "GET")) {
    const answers = [];
    for (const token of [undefined, table.invite, table.tokens.white]) {
      answers.push((await send(operation, table, token)).text);
    }
    expect(new Set(answers).size, operation.path).toBe(1);
  }
});

/** Each of these does something new every time. */
const NEVER_THE_SAME =
  /^(create(Game|Player|Challenge|Tournament)|replace(Token|Key|Invite)|sendMessage|test\w+|resend\w+|pause|pauseAll)$/;

test("a request that changes nothing writes nothing, on any visitor's route", async () => {
  const COUNT = "SELECT total_changes() AS count";
  const writtenIn = (stub) => runInDurableObject(stub, (_, { storage }) => storage.sql.exec(COUNT).one().count);
  const writers = [];
  for (const operation of operations.filter(
    ({ operationId, security }) => !NEVER_THE_SAME.test(operationId) && !security[0]?.operator,
  )) {
    const player = await newPlayer();
    const table = await player.start({ clock: { perMove: 600 } });
    const token = isForPlayer(operation) ? player.key : table.tokens.white;
    const channel = /^.*\/(webhook|email|push)/.exec(operation.path)?.[0];
    const setUp = operations.find(({ method, path }) => method === "PUT" && path === channel);
    // Seats come first and find the address with confirmations left; players find it with none.
    if (operation.operationId === "setEmail") await env.DB.exec("DELETE FROM addresses");
    if (setUp) await send(setUp, table, token);
    const written = async () =>
      [await writtenIn(roomOf(table)), await writtenIn(player.stub), await env.DB.prepare(COUNT).first("count")].join();
    await send(operation, table, token);
    // What an earlier request left to do may be written meanwhile, but not during every repeat.
    let isQuiet = false;
    for (let repeat = 0; repeat < 8 && !isQuiet; repeat++) {
      const before = await written();
      await send(operation, table, token);
      isQuiet = (await written()) === before;
    }
    if (!isQuiet) writers.push(operation.operationId);
  }
  expect(writers).toEqual([]);
});

const JUNK = [[[]], { toString: 1 }, 1e308, -1.5, "x".repeat(3000), Array(30).fill(["b2-b3"])];
const junkText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom("\u0000", "%", "../", "__proto__", "-1", "1e999", "\ud800", "9".repeat(500)),
);

/** Someone whom a route accepts, with the id of something that is theirs. */
async function callerOf({ path, method, security }) {
  const player = await newPlayer();
  const table = await player.start();
  const post = async () =>
    (await call("POST", "/api/challenges", { token: player.key, body: DAILY })).body.challenge.id;
  const met = async () => (await meet(player, await newPlayer())) && (await opponentsOf(player))[0].id;
  const organise = async () =>
    (await call("POST", "/api/tournaments", { token: player.key, body: BODIES.createTournament })).body.tournament.id;
  const make = { challenges: post, opponents: met, tournaments: organise }[/(\w+)\/\{id/.exec(path)?.[1]];
  const id = (await make?.()) ?? table.id;
  const [scheme = "seat"] = Object.keys(security[0] ?? {});
  const token = scheme === "player" ? player.key : table.tokens.white;
  const ask = (url, body) =>
    scheme === "operator" ? asOperator(method, url, body) : call(method, url, { token, body, headers: once() });
  return { table, player, id, ask };
}

test.each(operations)("$method $path takes malformed input with no 5xx and no change", async (operation) => {
  const { method, operationId, parameters = [] } = operation;
  const { table, player, id, ask } = await callerOf(operation);
  if (operationId === "beginRestore") onTestFinished(() => emptySite());
  const stored = async () => [await dump(table), await documentsOf(player.stub)];
  await settled(table);
  const before = await stored();
  const good = operationId === "mergePlayer" ? { key: (await newPlayer()).key } : BODIES[operationId];
  expect(!!good).toBe(!!operation.requestBody?.content["application/json"]);
  const sample = (arbitrary) => fc.sample(arbitrary, { seed: 1997, numRuns: 12 });
  const encoded = (await sample(junkText)).map((text) => encodeURIComponent(text.toWellFormed()));

  const path = pathFor(operation, { id });
  const refused = [
    ...(operation.path.includes("{id}")
      ? [...encoded, "%E0%A4%A"].map((id) => [pathFor(operation, { id: `x${id}` }), good])
      : []),
    ...(method === "GET" ? [] : [[path, "x".repeat(1_000_001)]]),
    ...(good
      ? ["null", "[]", "7", '{"a":', "[".repeat(8000), Uint8Array.of(0xff, 0xfe)].map((body) => [path, body])
      : []),
    ...Object.keys(good ?? {}).flatMap((field) =>
      // A note may be any text.
      JUNK.filter((junk) => operationId !== "setNote" || typeof junk !== "string").map((junk) => [
        path,
        { ...good, [field]: junk },
      ]),
    ),
  ];
  const tolerated = [
    ...parameters
      .filter((parameter) => parameter.in === "query")
      // An empty value counts as none, which leaves a good request.
      .flatMap(({ name }) => encoded.filter(Boolean).map((value) => [`${path}?${name}=${value}`])),
    ...(operationId === "replay" ? (await sample(fc.uint8Array({ maxLength: 200 }))).map((body) => [path, body]) : []),
  ];
  const refusals = new Set();
  for (const [url, body] of [...refused, ...tolerated]) {
    const answer = await ask(url, body);
    const mustRefuse = refused.some((request) => request[0] === url && request[1] === body);
    expect(answer.status, `${url} ${JSON.stringify(body)?.slice(0, 200)}`).toSatisfy(
      (status) => status < 500 && (!mustRefuse || status >= 400),
    );
    if (answer.status >= 400) expect(answer.body.detail).toMatch(/^.{10,300}$/s);
    if (mustRefuse && url === path) refusals.add(verdict(answer));
  }
  expect(await stored()).toEqual(before);
  // The refusals show nothing if a good request is refused in the same way.
  const control = verdict(await ask(path, good));
  expect(good ? [...refusals, "401 unauthorized"] : ["401 unauthorized"]).not.toContain(control);
});

test("a body with no stated length is cut off at the limit", async () => {
  let chunks = 0;
  const body = new ReadableStream({
    pull: (stream) => (++chunks > 5000 ? stream.close() : stream.enqueue(new Uint8Array(4096))),
  });
  expect((await exports.default.fetch(`${ORIGIN}/api/games`, { method: "POST", body })).status).toBe(413);
  expect(chunks).toBeLessThan(5000);
});

test("one address can seat a classroom, is then slowed, and can still move", async () => {
  const headers = { "cf-connecting-ip": "203.0.113.9" };
  const table = await start();
  const answers = [];
  // The limiter's minute may turn over once on the way.
  while (answers.length < 250 && answers.at(-1)?.status !== 429) {
    answers.push(await call("POST", `${table.path}/join`, { headers, body: { invite: "x" } }));
  }
  expect(answers.length).toBeGreaterThan(120);
  expect([verdict(answers.at(-1)), answers.at(-1).headers.get("retry-after")]).toEqual(["429 rate_limited", "60"]);
  expect((await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 }, headers)).status).toBe(200);
});
