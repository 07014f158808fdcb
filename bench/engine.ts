import { parsePosition, parseRecords, perft, START } from "../src/engine/index.ts";
import { awkwardRecords } from "./awkward-records.ts";
import { percentile, round, timed } from "./statistics.ts";

function readingTime(text: string): number {
  const times = [1, 2, 3].map(() => {
    const started = performance.now();
    try {
      parseRecords(text);
    } catch {
      // A refusal is an answer too.
    }
    return performance.now() - started;
  });
  return Math.min(...times);
}

export async function benchmark(): Promise<object> {
  const start = parsePosition(START);
  const leaves = perft(start, 5);
  const perftTimes: number[] = [];
  for (let run = 0; run < 5; run++) perftTimes.push(await timed(() => perft(start, 5)));

  const slowest = (size: number): number => Math.max(...Object.values(awkwardRecords(size)).map(readingTime));
  return {
    perft5: leaves,
    leavesPerSecond: Math.round((leaves / percentile(perftTimes, 50)) * 1000),
    slowestRecordMs: { 90000: round(slowest(90_000)), 900000: round(slowest(900_000)) },
  };
}
