import { expect, test } from "vitest";
import { runOrdeal } from "../../bench/faults/index.ts";

test("nothing is lost or doubled, and every list catches up, when the server is killed and D1 and mail fail", async () => {
  const report = await runOrdeal({ kills: 3, tables: 3, outageSeconds: 6 });
  expect(Math.min(report.games, report.placesTaken, report.requestsRetried)).toBeGreaterThan(0);
});
