import { expect, test } from "vitest";
import { DAY } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import { call, create, ring, roomOf, settled, skip, start } from "./harness.ts";
import { acquainted, DAILY, newPlayer } from "./people.ts";
import { confirmAddress, postbox, replyTo } from "./postbox.ts";

const ALL = { abort: true, takeback: true, vacation: true, rematch: true, chat: true, warnings: true };

const TRIES = {
  takeback: (table) => table.as("white", "POST", "/offers", { kind: "takeback" }),
  vacation: (table) => table.as("white", "PUT", "/pause", { seconds: 60 }),
  abort: (table) => table.as("black", "POST", "/abort"),
  rematch: async (table) => {
    await table.as("black", "POST", "/resign");
    return table.as("white", "POST", "/offers", { kind: "rematch" });
  },
};

/** A game with any rules, opened as a source would open it. */
async function opened(rules) {
  const { start: position, clock } = await (await start(DAILY)).read();
  const id = crypto.randomUUID().slice(-12).padEnd(16, "0");
  const seats = { white: { name: "", token: "w" }, black: { name: "", token: "b" } };
  await roomOf({ id }).start({
    terms: { id, start: position, clock, listed: false, rules },
    seats,
    origin: "https://x.org",
  });
  return { id, as: (color, method, path, body?) => call(method, `/api/games/${id}${path}`, { token: color[0], body }) };
}

test.each(Object.keys(TRIES))("a game without %s refuses that, and nothing else", async (rule) => {
  const verdicts = {};
  for (const [name, attempt] of Object.entries(TRIES)) {
    const table = await opened({ [rule]: false });
    await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 });
    verdicts[name] = verdict(await attempt(table));
  }
  expect(verdicts).toEqual({
    abort: "200",
    takeback: "200",
    vacation: "200",
    rematch: "200",
    [rule]: "409 not_allowed",
  });
});

test.each([
  [true, { winner: null, reason: "aborted" }],
  [false, { winner: "black", reason: "timeout" }],
])("with abort %s, running out of time before a first move gives %j", async (abort, result) => {
  const table = await opened({ abort });
  skip(DAY);
  await ring(table);
  expect((await table.as("white", "GET", "")).body.result).toMatchObject(result);
});

test("everything is allowed by default, and a rematch keeps what was chosen", async () => {
  expect((await (await start()).read()).rules).toEqual(ALL);
  const table = await start({ rules: { takeback: false } });
  await table.as("white", "POST", "/resign");
  await table.agree("white", "rematch");
  await settled(table);
  const { body } = await call("GET", `/api/games/${(await table.read()).rematch}`);
  expect(body.rules).toEqual({ ...ALL, takeback: false });
  expect(verdict(await call("POST", "/api/games", { body: { rules: { abort: false } } }))).toBe("400 invalid_request");
});

test("a challenge shows its rules and gives them to its games, which a vacation then names as not paused", async () => {
  const zoe = await newPlayer();
  const body = { ...DAILY, rules: { vacation: false } };
  const { challenge } = (await call("POST", "/api/challenges", { token: zoe.key, body })).body;
  expect((await call("GET", `/api/challenges/${challenge.id}`)).body.rules).toEqual({
    takeback: true,
    vacation: false,
    chat: true,
    warnings: true,
  });
  expect((await call("GET", `/c/${challenge.id}`)).text).toContain("No vacation");
  const { game } = (await call("POST", `/api/challenges/${challenge.id}/accept`)).body;
  expect(game.rules).toEqual({ ...ALL, vacation: false });
  expect((await zoe.call("PUT", "/pause", {})).body.vacation.short).toEqual([{ id: game.id, until: null }]);
});

test.each([
  [{ quick: true }, "a quick game needs a clock"],
  [{ odds: 5 }, "odds"],
  [{ odds: 1, position: "r7/8/8/8/8/8/8/R7 w" }, "either odds or a position"],
])("a game with %j is refused", async (body, why) => {
  const answer = await call("POST", "/api/games", { body });
  expect([answer.status, answer.body.detail]).toEqual([400, expect.stringContaining(why)]);
});

test("a mail marks a threat to get out, unless the game has no warnings", async () => {
  const marks = [];
  for (const warnings of [true, false]) {
    const { sent } = postbox();
    const table = await start({ position: "7s/8/8/8/3(rrs)4/8/2S5/7S b", rules: { warnings } });
    await confirmAddress(table, "white", sent);
    await table.play("d4-c3");
    await settled(table);
    const [mail] = sent;
    marks.push([mail.text.includes("Black threatens to get out from c3."), mail.html.includes("threats=true")]);
    await replyTo(mail, `c2xc3\n\n${mail.text}`);
    expect((await table.read()).ply).toBe(2);
  }
  expect(marks).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("without chat a message is refused, alone or with a move", async () => {
  const table = await start({ rules: { chat: false } });
  expect(verdict(await table.as("white", "POST", "/messages", { text: "hi" }))).toBe("409 not_allowed");
  expect(verdict(await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: "hi" }))).toBe(
    "409 not_allowed",
  );
});

test("an invitation can be quick and give odds, which an open challenge cannot", async () => {
  const { zoe, sam, samId } = await acquainted();
  const terms = { clock: { bank: 300, increment: 3 }, quick: true, odds: 2, color: "black" };
  const post = (body) => call("POST", "/api/challenges", { token: zoe.key, body });
  expect(verdict(await post(terms))).toBe("400 invalid_request");
  const { id } = (await post({ ...terms, opponent: samId })).body.challenge;
  const { game } = (await call("POST", `/api/challenges/${id}/accept`, { token: sam.key, body: {} })).body;
  expect(game).toMatchObject({ quick: true, odds: { by: "black", pieces: 2 } });
});

test("an open invite's preview says who invites, and that it needs no account", async () => {
  const { text } = await call("GET", `/g/${(await create()).id}`);
  expect(text).toMatch(/og:title" content="Zoé invites you to play Gounki".*You need no account/s);
});
