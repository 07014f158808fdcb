import { describe, expect, test, vi } from "vitest";
import { Created, SeatView as Seat } from "../../src/api/seat.ts";
import { START } from "../../src/engine/index.ts";
import { DAY, HOUR } from "../../src/game/limits.ts";
import { SHORT_GAME, verdict } from "../support/client.ts";
import { alarmOf, archived, call, create, dump, evict, expectNoSecrets, settled, skip, start } from "./harness.ts";

const keyed = () => ({ "idempotency-key": crypto.randomUUID() });
const post = (body, headers = {}) => call("POST", "/api/games", { body, headers });

describe("creating and joining", () => {
  test("a game needs no body, and keeps its tokens in fragments", async () => {
    const { status, body } = await post(undefined);
    expect(status).toBe(201);
    expect(Created.parse(body)).toEqual(body);
    expect(body.game).toMatchObject({
      status: "waiting",
      start: START,
      ply: 0,
      listed: false,
      clock: null,
      result: null,
    });
    expect(body.game.legalMoves).toContain("a1-a2+");
    for (const { url, token } of [body.seat, body.invite]) {
      expect(url).toMatch(new RegExp(`/g/${body.game.id}#\\w+=${token}$`));
    }
  });

  test("the creator may move first, and never learns the joiner's token", async () => {
    const table = await create({ listed: true });
    await table.play("b2-b3");
    expect(verdict(await table.join({ invite: table.tokens.white }))).toBe("403 bad_invite");
    expect((await table.join({ listed: false })).body.game).toMatchObject({
      status: "playing",
      turn: "black",
      listed: false,
    });
    const seat = await table.as("white", "GET", "/seat");
    expect([Seat.parse(seat.body), seat.headers.get("cache-control")]).toEqual([seat.body, "no-store"]);
    expectNoSecrets([seat.body, await table.read()], table);
    expect(verdict(await table.join())).toBe("409 seat_taken");
  });

  test("the creator can read, replace and cancel the invite", async () => {
    const table = await create();
    expect((await table.seat("white")).invite.token).toBe(table.invite);
    const { invite } = (await table.as("white", "POST", "/invite")).body;
    expect([verdict(await table.join()), (await table.read()).version]).toEqual(["403 bad_invite", 1]);
    await table.as("white", "DELETE", "/invite");
    expect(verdict(await table.join({ invite: invite.token }))).toBe("410 invite_expired");
  });

  test("an invite can be checked, which takes nothing", async () => {
    const table = await create();
    const check = async (invite) => verdict(await call("POST", `${table.path}/invite/check`, { body: { invite } }));
    const { token } = (await table.as("white", "POST", "/invite")).body.invite;
    expect([await check(table.invite), await check(token)]).toEqual(["403 bad_invite", "200"]);
    expect(verdict(await table.join({ invite: token }))).toBe("200");
    expect(await check(token)).toBe("409 seat_taken");
  });

  test("of several who join at once, one gets the seat; with one key, all get the same", async () => {
    const [raced, doubled] = [await create(), await create()];
    expect((await Promise.all([1, 2, 3].map(() => raced.join()))).map(verdict).sort()).toEqual([
      "200",
      "409 seat_taken",
      "409 seat_taken",
    ]);
    const key = keyed();
    const [first, second] = await Promise.all([doubled.join({}, key), doubled.join({}, key)]);
    expect([first.status, first.body]).toEqual([200, second.body]);
  });

  test("a create's key gives the same game for a day, even across the edge of an epoch", async () => {
    vi.setSystemTime(Math.ceil(Date.now() / (30 * DAY)) * 30 * DAY - HOUR);
    const key = keyed();
    const first = await post({ name: "A" }, key);
    skip(23 * HOUR);
    expect((await post({ name: "A" }, key)).body).toEqual(first.body);
    expect(verdict(await post({ name: "B" }, key))).toBe("422 key_reused");
    skip(HOUR);
    expect(verdict(await post({ name: "A" }, key))).toBe("422 key_expired");
  });

  test.each([
    ["{", "not JSON"],
    [{ name: "x".repeat(41) }, "name: Too big"],
    [{ name: "a\r\nBcc: x" }, "name: control characters"],
    [{ colour: "white" }, "colour"],
    [{ clock: { perMove: 4 } }, "clock"],
    [{ clock: { perMove: 60, bank: 60, increment: 0 } }, "clock: give perMove"],
    [{ position: "8/8/8/8/8/8/8/R7 w" }, "each side needs at least one piece"],
  ])("%j is refused by its cause", async (body, cause) => {
    const answer = await post(body);
    expect([verdict(answer), answer.headers.get("content-type")]).toEqual([
      "400 invalid_request",
      "application/problem+json",
    ]);
    expect(answer.body.detail).toContain(cause);
  });

  test("a key that could be guessed is refused", async () => {
    expect((await post({}, { "idempotency-key": "1" })).body.detail).toContain("Idempotency-Key");
  });
});

describe("moving", () => {
  test("of different moves raced for one ply, exactly one lands", async () => {
    const table = await start();
    const answers = await Promise.all(
      ["b2-b3", "d2-d3", "f2-f3"].map((move) => table.as("white", "POST", "/moves", { move, ply: 0 })),
    );
    expect(answers.map(verdict).sort()).toEqual(["200", "409 stale", "409 stale"]);
    expect((await table.read()).moves).toEqual(answers.find(({ status }) => status === 200).body.moves);
  });

  test("a refusal names its cause, in the caller's language", async () => {
    const table = await start({ position: "7s/8/8/3r4/3(SS)4/8/8/8 w" });
    const move = (color, headers?) => table.as(color, "POST", "/moves", { move: "d4-d6", ply: 0 }, headers);
    expect((await move("white")).body).toMatchObject({
      status: 422,
      code: "illegal_move",
      detail: "d4-d6 cannot be played: d5 is in the way.",
    });
    expect((await move("white", { "accept-language": "fr-FR,en" })).body.detail).toContain("d5 est sur le passage");
    expect(verdict(await move("black"))).toBe("409 not_your_turn");
  });

  test("a whole game survives evictions, is archived once, and leaves no token in archive or log", async () => {
    const logged = vi.spyOn(console, "log");
    const table = await start();
    for (const move of SHORT_GAME) await evict(table).then(() => table.play(move));
    expect(verdict(await table.as("white", "POST", "/moves", { move: "b8-OUT", ply: 12 }))).toBe("200");
    expect(verdict(await table.as("black", "POST", "/resign"))).toBe("409 game_over");
    await settled(table);
    expect(await archived(table)).toMatchObject([{ winner: "white", reason: "exit", ply: 13, white: "Zoé" }]);
    expect(JSON.stringify(logged.mock.calls)).toContain(table.id);
    expectNoSecrets([await archived(table), logged.mock.calls], table);
  });

  test("the ETag follows public changes only", async () => {
    const table = await start();
    const etag = (await call("GET", table.path)).headers.get("etag");
    const status = async (tag = etag) => (await call("GET", table.path, { headers: { "if-none-match": tag } })).status;
    await table.as("black", "POST", "/messages", { text: "hello" });
    await table.as("black", "PUT", "/conditionals", { lines: [["b2-b3", "a7-a6"]], ply: 0 });
    expect([await status(), await status(`W/${etag}`)]).toEqual([304, 304]);
    expect((await table.play("b2-b3")).moves).toEqual(["b2-b3", "a7-a6"]);
    expect(await status()).toBe(200);
  });
});

test("an unknown id stores nothing, whatever is asked of it", async () => {
  const id = "0123456789abcdef";
  for (const path of [
    `/api/games/${id}`,
    `/api/games/${id}/record`,
    `/g/${id}`,
    `/g/${id}.png`,
    `/embed/${id}`,
    "/api/games/x",
  ]) {
    expect([path, (await call("GET", path)).status]).toEqual([path, 404]);
  }
  expect(verdict(await call("POST", `/api/games/${id}/resign`, { token: "x" }))).toBe("404 not_found");
  expect(verdict(await call("GET", `/api/games/${id}/live`, { headers: { upgrade: "websocket" } }))).toBe(
    "404 not_found",
  );
  expect([await dump({ id }), await alarmOf({ id })]).toEqual([{}, null]);
});

test("CORS is open", async () => {
  const { status, headers } = await call("OPTIONS", "/api/games");
  expect([status, headers.get("access-control-allow-origin")]).toEqual([204, "*"]);
  expect(headers.get("access-control-allow-headers")).toContain("idempotency-key");
});
