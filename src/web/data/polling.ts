// How whatever has no socket follows the server.
import { MINUTE, SECOND } from "../../game/limits.ts";

const LONGEST_WAIT = 5 * MINUTE;
/** Each wait is this share of the time that the page has been in view, so a page left open costs little. */
const SHARE_WAITED = 0.1;

/** Reads something again while the page is in view, and at once when the reader or the network comes back. Gives the way to stop. */
export function keepReading(read: () => unknown, shortestWait = 2 * SECOND): () => void {
  const stopper = new AbortController();
  let since = Date.now();
  let timer: ReturnType<typeof setTimeout>;
  function wait(): void {
    clearTimeout(timer);
    timer = setTimeout(poll, Math.min(Math.max((Date.now() - since) * SHARE_WAITED, shortestWait), LONGEST_WAIT));
  }
  function poll(): void {
    if (document.hidden) return;
    // A failure leaves what was read before, until the next try.
    Promise.resolve(read()).catch(() => undefined);
    wait();
  }
  function comeBack(): void {
    since = Date.now();
    poll();
  }
  wait();
  document.addEventListener("visibilitychange", comeBack, { signal: stopper.signal });
  addEventListener("online", comeBack, { signal: stopper.signal });
  return () => {
    clearTimeout(timer);
    stopper.abort();
  };
}
