// A crowd's game, and a game's feed.
import { expect, test, vi } from "vitest";
import { lineFrom, parseRecords } from "../../src/engine/index.ts";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import {
  asOperator,
  call,
  dump,
  evict,
  ORIGIN,
  outside,
  settled,
  skip,
  socketTo,
  start,
  until,
  wake,
} from "./harness.ts";
import { newPlayer } from "./people.ts";
import { backUp, loseSite, restore } from "./whole-site.ts";

/** The author is Black, so the readers begin. */
async function crowdGame(crowd = {}, key?) {
  const created = await call("POST", "/api/games", { token: key, body: { name: "Zoé", color: "black", crowd } });
  const { game, seat, invite } = created.body;
  const path = `/api/games/${game.id}`;
  let networks = 0;
  return {
    id: game.id,
    path,
    invite,
    read: async () => (await call("GET", path)).body,
    author: (method, suffix, body?) => call(method, path + suffix, { token: seat.token, body }),
    vote: (move, { ply = 0, voter = crypto.randomUUID(), from = `192.0.2.${++networks}` } = {}) =>
      call("PUT", `${path}/votes/${voter}`, { body: { move, ply }, headers: { "cf-connecting-ip": from } }),
  };
}

test("the leading move comes first, the one proposed first of equals, and a second vote replaces the first", async () => {
  const table = await crowdGame();
  expect([table.invite, await table.read()]).toMatchObject([
    null,
    { status: "playing", clock: null, crowd: { color: "white", votes: [], closesAt: null } },
  ]);
  const voter = crypto.randomUUID();
  await table.vote("d2-d3");
  await table.vote("B2 B3");
  expect((await table.vote("b2-b3", { voter })).body.crowd.votes).toEqual([
    { move: "b2-b3", count: 2 },
    { move: "d2-d3", count: 1 },
  ]);
  const { votes } = (await table.vote("f2-f3", { voter })).body.crowd;
  expect(votes.map(({ move, count }) => `${move} ${count}`)).toEqual(["d2-d3 1", "b2-b3 1", "f2-f3 1"]);
  expect((await table.author("POST", "/votes/close", { ply: 0 })).body.moves).toEqual(["d2-d3"]);
});

test("what a vote refuses", async () => {
  const table = await crowdGame({ votesPerNetwork: 2 });
  const close = async (ply) => verdict(await table.author("POST", "/votes/close", { ply }));
  const voter = crypto.randomUUID();
  expect(await close(0)).toBe("409 no_votes");
  const answers = [
    await table.vote("b2-b3", { from: "2001:db8::1", voter }),
    await table.vote("b2-b3", { from: "2001:db8::2" }),
    await table.vote("b2-b3", { from: "2001:db8::3" }),
    await table.vote("d2-d3", { from: "2001:db8::1", voter }),
    await table.vote("b2-b5"),
    await table.vote("b2-b3", { ply: 1 }),
    await table.author("POST", "/offers", { kind: "draw" }),
    await table.author("POST", "/moves", { move: "b2-b3", ply: 0 }),
    await call("POST", `${table.path}/votes/close`, { token: "guess", body: { ply: 0 } }),
    await call("POST", "/api/games", { body: { crowd: {}, clock: { perMove: 60 } } }),
    await call("PUT", `${(await start()).path}/votes/${voter}`, { body: { move: "b2-b3", ply: 0 } }),
  ];
  expect(answers.map(verdict)).toEqual([
    ...["200", "200", "409 too_many_votes", "200", "422 illegal_move", "409 stale", "409 not_allowed"],
    ...["409 not_your_turn", "401 unauthorized", "400 invalid_request", "409 not_allowed"],
  ]);
  expect((await Promise.all([close(0), close(0)])).sort()).toEqual(["200", "409 stale"]);
  expect(verdict(await table.vote("a7-a6", { ply: 1 }))).toBe("409 not_your_turn");
});

test("a vote closes by itself after its first ballot, and only hashes are kept until then", async () => {
  const table = await crowdGame({ seconds: 3600 });
  skip(DAY);
  const voter = crypto.randomUUID();
  const { crowd, deadline } = (await table.vote("b2-b3", { voter, from: "192.0.2.77" })).body;
  expect([Date.parse(crowd.closesAt) - Date.now() > HOUR - MINUTE, deadline]).toEqual([true, null]);
  skip(MINUTE);
  expect((await table.vote("d2-d3")).body.crowd.closesAt).toBe(crowd.closesAt);
  const stored = await dump(table);
  expect(JSON.stringify(stored)).not.toMatch(new RegExp(`${voter}|192\\.0\\.2`));
  await evict(table);
  await wake(table);
  const after = await dump(table);
  expect(after.state.match.moves).toEqual(["b2-b3"]);
  for (const hash of stored.state.match.crowd.ballots[0].slice(0, 2)) expect(JSON.stringify(after)).not.toContain(hash);
  expect(verdict(await table.vote("d2-d3"))).toBe("409 stale");
});

test("a vote gets back the time of an outage and of a restore, and is then closed once", async () => {
  const table = await crowdGame({ seconds: 4 * 3600 });
  await table.vote("b2-b3");
  const time = () => new Date().toISOString();
  const from = time();
  skip(2 * HOUR);
  await asOperator("POST", "/api/outages", { from, until: time() });
  const pages = await backUp();
  await loseSite();
  skip(2 * DAY);
  await restore(pages);
  skip(3 * HOUR);
  expect(await table.read()).toMatchObject({ ply: 0, crowd: { votes: [{ move: "b2-b3", count: 1 }] } });
  skip(2 * HOUR);
  expect((await table.read()).moves).toEqual(["b2-b3"]);
});

test("a run of votes shares a message to each board, and the move is told at once", async () => {
  vi.useRealTimers();
  const table = await crowdGame();
  const { messages } = await socketTo(table);
  await Promise.all(Array.from({ length: 40 }, () => table.vote("b2-b3")));
  await until(() => messages.at(-1).game.crowd.votes[0]?.count === 40);
  expect(messages.length).toBeLessThan(20);
  await table.author("POST", "/votes/close", { ply: 0 });
  await until(() => messages.at(-1).game.ply === 1);
});

test("the author can end a vote that nobody joins, and the record then has each tally", async () => {
  const table = await crowdGame();
  for (const move of ["b2-b3", "d2-d3", "b2-b3"]) await table.vote(move);
  await table.author("POST", "/votes/close", { ply: 0 });
  await table.author("POST", "/moves", { move: "a7-a6", ply: 1 });
  await table.vote("f2-f3", { ply: 2 });
  expect(verdict(await table.author("POST", "/abort"))).toBe("409 abort_too_late");
  await table.author("POST", "/votes/close", { ply: 2 });
  await table.author("POST", "/moves", { move: "c7-c6", ply: 3 });
  expect((await table.author("POST", "/abort")).body.result.reason).toBe("aborted");
  const [{ root, tags }] = parseRecords((await call("GET", `${table.path}/record`)).text);
  expect([tags.White, ...lineFrom(root).map(({ comment }) => comment)]).toEqual([
    ...["Readers", undefined, "Votes: b2-b3 (2), d2-d3 (1)", undefined, "Votes: f2-f3 (1)", undefined],
  ]);
});

test("the author's chat hears of each new position, with the link to vote", async () => {
  const requests = outside();
  const author = await newPlayer();
  await author.call("PUT", "/webhook", { url: "https://chat.example.org/hook", format: "slack" });
  const table = await crowdGame({}, author.key);
  await table.vote("b2-b3");
  await table.author("POST", "/votes/close", { ply: 0 });
  await until(() => JSON.stringify(requests).includes("Readers played b2-b3. Your turn"));
  await table.author("POST", "/moves", { move: "a7-a6", ply: 1 });
  await settled(table);
  await until(() => JSON.stringify(requests).includes("played a7-a6. Vote on the reply!"));
  expect(JSON.stringify(requests.at(-1))).toContain(`${ORIGIN}/g/${table.id}`);
});

test("any game has a feed of its last 20 moves, which its page announces", async () => {
  const table = await start({ name: "<b>Zoé & co" });
  const shuffle = (files, rank) => [...files].slice(1).map((file, index) => `${files[index]}${rank}-${file}${rank}`);
  const [white, black] = [shuffle("bcdefghgfedc", 3), shuffle("abcdefghgfed", 6)];
  await table.play("b2-b3", "a7-a6", ...white.flatMap((move, index) => [move, black[index]]));
  const { text, headers } = await call("GET", `/g/${table.id}.atom`);
  expect(headers.get("content-type")).toContain("application/atom+xml");
  const titles = [...text.matchAll(/<title>(.*)<\/title>/g)].map(([, title]) => title);
  expect([titles.length, titles[0], titles[1], titles[20]]).toEqual([
    ...[21, "&lt;b&gt;Zoé &amp; co vs René", "12... e6-d6 · René", "3. c3-d3 · &lt;b&gt;Zoé &amp; co"],
  ]);
  expect(text).toContain("&amp;lt;b&amp;gt;Zoé");
  const picture = /rel="enclosure" type="image\/png" href="([^"]+)/.exec(text)[1].replaceAll("&amp;", "&");
  expect((await call("GET", picture.replace(ORIGIN, ""))).status).toBe(200);
  expect((await call("GET", `/g/${table.id}`)).text).toContain(`href="${ORIGIN}/g/${table.id}.atom"`);
  await table.as("black", "POST", "/resign");
  expect((await call("GET", `/g/${table.id}.atom`)).text).toContain("<title>White wins by resignation</title>");
});
