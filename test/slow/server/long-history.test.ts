import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { MAX_GAMES_IN_PROGRESS } from "../../../src/game/limits.ts";
import { create, emptySite, settled } from "../../server/harness.ts";
import { newPlayer } from "../../server/people.ts";
import { backUp, loseSite, restore } from "../../server/whole-site.ts";

const FINISHED = 20_000;

test("a player with 500 games in progress and 20,000 finished is backed up and restored", async () => {
  await emptySite();
  const zoe = await newPlayer();
  const table = await zoe.start();
  await table.as("white", "POST", "/resign").then(() => settled(table));
  await env.DB.prepare(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ${FINISHED})
    INSERT INTO seats SELECT printf('%016d', i), color, player, revision, sort_key || i, summary, format, 0, NULL, NULL, NULL, '', 0
    FROM n, seats`).run();
  for (let game = 0; game < MAX_GAMES_IN_PROGRESS; game++) await create({}, zoe.key);
  const pages = await backUp();
  await loseSite();
  await restore(pages);
  const listed = await env.DB.prepare("SELECT count(*) FROM seats").raw();
  expect([(await zoe.call("GET", "")).body.gamesInProgress, listed]).toEqual([500, [[500 + FINISHED]]]);
});
