/** Like `AbortSignal.timeout`, whose timer cannot be cancelled and would keep an object awake, and billed. */
export async function withTimeout<Value>(
  milliseconds: number,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), milliseconds);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Waits until some work has ended, well or badly, or the time is up. */
export const waitAtMost = (milliseconds: number, work: Promise<unknown>): Promise<unknown> =>
  withTimeout(milliseconds, (signal) =>
    Promise.race([Promise.allSettled([work]), new Promise((resolve) => signal.addEventListener("abort", resolve))]),
  );
