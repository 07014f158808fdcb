import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { parseRecords } from "../../src/engine/index.ts";
import { DAY } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import { call, ORIGIN, settled, skip, wake } from "./harness.ts";
import { acquainted, finish, meet, newPlayer, once, opponentsOf } from "./people.ts";
import { backUp, loseSite, restore, settle } from "./whole-site.ts";

const scores = async (player) =>
  (await opponentsOf(player)).map(
    ({ name, won, drawn, lost, playing }) => `${name} +${won} =${drawn} -${lost} …${playing}`,
  );

test("two people called Sam are two opponents, each with the caller's score and an id of the caller's alone", async () => {
  const { zoe, sam, samId, zoeId } = await acquainted();
  await finish(await meet(sam, zoe), "black");
  const drawn = await meet(zoe, sam);
  await drawn.agree("white", "draw");
  const aborted = await meet(zoe, sam);
  await aborted.as("white", "POST", "/abort");
  await Promise.all([settled(drawn), settled(aborted), meet(zoe, sam), zoe.start()]);
  skip(1000);
  const [otherSam, rene] = [await newPlayer("Sam"), await newPlayer("René")];
  await finish(await meet(zoe, otherSam), "black");
  await meet(rene, sam);

  expect(await scores(zoe)).toEqual(["Sam +1 =0 -0 …0", "Sam +1 =1 -1 …1"]);
  expect(new Set([samId, zoeId, (await opponentsOf(rene))[0].id]).size).toBe(3);
  expect(verdict(await rene.call("PATCH", `/opponents/${samId}`, { muted: true }))).toBe("404 not_found");
  expect(verdict(await rene.call("GET", `/games?opponent=${samId}`))).toBe("404 not_found");
  expect((await zoe.games()).filter(({ opponent }) => !opponent)).toHaveLength(1);
  expect((await zoe.games(`?game=${drawn.id}`)).map(({ opponent, score }) => [opponent, score])).toEqual([
    [{ id: samId }, { won: 1, drawn: 0, lost: 1 }],
  ]);

  async function paged(path, field) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const { body } = await zoe.call("GET", `${path}&limit=1&cursor=${cursor}`);
      items.push(...body[field]);
      cursor = body.next;
    }
    return items;
  }
  const statuses = async (query) => (await paged(`/games?${query}`, "games")).map(({ status }) => status[0]).join("");
  expect(await statuses(`opponent=${samId}`)).toBe("pffff");
  expect(await statuses(`opponent=${samId}&status=finished`)).toBe("ffff");
  expect([await statuses("status=playing"), await statuses("status=finished")]).toEqual(["pp", "fffff"]);
  expect(await paged("/opponents?", "opponents")).toEqual(await opponentsOf(zoe));
});

test("players who merge become one opponent, and their games with each other count for nobody", async () => {
  const { zoe, sam } = await acquainted();
  const phone = await newPlayer("Sam");
  await finish(await meet(zoe, phone), "white");
  await finish(await meet(sam, phone), "white");
  await meet(phone, zoe);
  await sam.call("POST", "/merge", { key: phone.key });
  await settle();
  expect([await scores(zoe), await scores(sam)]).toEqual([["Sam +1 =0 -1 …1"], ["Zoé +1 =0 -1 …1"]]);
});

test("a removed name, a game taken down and a deleted player leave the list", async () => {
  const { zoe, sam, table } = await acquainted();
  skip(1000);
  const second = await meet(zoe, sam);
  await second.as("black", "PUT", "/seat/name", { name: "Insult" });
  await call("DELETE", second.path, { token: "operator-secret" });
  expect(await scores(zoe)).toEqual(["Sam +1 =0 -0 …0"]);
  await table.as("black", "DELETE", "/seat/name");
  await settled(table);
  expect(await scores(zoe)).toEqual([" +1 =0 -0 …0"]);
  await sam.call("DELETE", "");
  await settle();
  expect([await scores(zoe), (await zoe.games())[0].opponent]).toEqual([[], null]);
  const id = sam.key.slice(3, 19);
  expect(await env.DB.prepare("SELECT * FROM opponents WHERE ?1 IN (player, opponent)").bind(id).first()).toBeNull();
});

test("an opponent keeps their id and score through a new link, the room's erasure and a restore", async () => {
  const { zoe, sam, table } = await acquainted();
  const before = await opponentsOf(zoe);
  const { token } = (await table.as("black", "POST", "/seat/token", undefined, once())).body;
  await sam.takeIn({ id: table.id, token });
  skip(91 * DAY);
  await wake(table);
  expect(await opponentsOf(zoe)).toEqual(before);
  const pages = await backUp();
  await loseSite();
  await restore(pages);
  await restore(pages);
  expect(await opponentsOf(zoe)).toEqual(before);
  expect(parseRecords((await zoe.call("GET", "/export")).text)).toHaveLength(1);
});

test("the export pages through the player's finished games, newest first, listed or not", async () => {
  const { zoe, sam, table } = await acquainted();
  skip(1000);
  const second = await meet(sam, zoe);
  await second.play("b2-b3");
  await finish(second, "black");
  await meet(zoe, sam);
  const first = await zoe.call("GET", "/export?limit=1");
  const next = /^<(.*)>; rel="next"$/.exec(first.headers.get("link"))[1];
  const last = await call("GET", next.replace(ORIGIN, ""), { token: zoe.key });
  expect(last.headers.get("link")).toBeNull();
  expect(parseRecords(`${first.text}\n${last.text}`).map(({ tags }) => [tags.Site, tags.White, tags.Result])).toEqual([
    [`${ORIGIN}/g/${second.id}`, "Sam", "1-0"],
    [`${ORIGIN}/g/${table.id}`, "Zoé", "1-0"],
  ]);
});

test("no page reads more rows for a long history", async () => {
  const { zoe, samId, table } = await acquainted();
  await env.DB.prepare(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
    INSERT INTO seats SELECT printf('%016d', i), color, player, revision, printf('299%012d-%016d-w', i, i),
      summary, format, 0, NULL, iif(i % 10, 'another', opponent), outcome, '', 0 FROM n, seats WHERE game = ? AND color = 'white'`)
    .bind(table.id)
    .run();
  let rowsRead = 0;
  const prepare = env.DB.prepare.bind(env.DB);
  vi.spyOn(env.DB, "prepare").mockImplementation((query) => ({
    bind: (...values) => ({
      async raw() {
        rowsRead += (
          await prepare(query)
            .bind(...values)
            .all()
        ).meta.rows_read;
        return prepare(query)
          .bind(...values)
          .raw();
      },
    }),
  }));
  const late = `cursor=299${"400".padStart(12, "0")}-${"0".repeat(16)}-w`;
  const filters = ["status=finished", "status=playing", `opponent=${samId}`, `game=${table.id}`];
  for (const path of [
    "/opponents?",
    ...filters.flatMap((filter) => [`/games?${filter}`, `/games?${filter}&${late}`]),
  ]) {
    rowsRead = 0;
    expect((await zoe.call("GET", `${path}&limit=5`)).status).toBe(200);
    expect(rowsRead, path).toSatisfy((rows) => rows <= 25);
  }
  expect(rowsRead).toBeGreaterThan(0);
});
