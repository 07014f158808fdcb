export const round = (value: number): number => Number(value.toPrecision(3));

export const percentile = (values: readonly number[], rank: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor((values.length * rank) / 100), values.length - 1)]!;

/** Milliseconds taken. */
export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
