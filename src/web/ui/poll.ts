import { useEffect } from "preact/hooks";
import { MINUTE, SECOND } from "../../game/limits.ts";

const LONGEST_WAIT = 5 * MINUTE;
/** Each wait is this share of the time that the page has been in view, so a page left open costs little. */
const SHARE_WAITED = 0.1;

/** Reads something again for as long as it `isOn` and the page is in view, and at once when the reader comes back. */
export function usePolling(isOn: boolean, read: () => Promise<unknown>, shortestWait = 2 * SECOND): void {
  useEffect(() => {
    if (!isOn) return;
    let since = Date.now();
    let timer: number;
    function wait(): void {
      clearTimeout(timer);
      timer = setTimeout(poll, Math.min(Math.max((Date.now() - since) * SHARE_WAITED, shortestWait), LONGEST_WAIT));
    }
    function poll(): void {
      if (document.hidden) return;
      // A failure leaves what was read before, until the next try.
      read().catch(() => undefined);
      wait();
    }
    function comeBack(): void {
      since = Date.now();
      poll();
    }
    wait();
    document.addEventListener("visibilitychange", comeBack);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", comeBack);
    };
  }, [isOn, shortestWait]);
}
