import { useEffect, useRef } from "preact/hooks";
import { keepReading } from "../data/polling.ts";

/** Reads something again for as long as it `isOn`, less and less often. */
export function usePolling(isOn: boolean, read: () => unknown, shortestWait?: number): void {
  const latest = useRef(read);
  latest.current = read;
  useEffect(() => (isOn ? keepReading(() => latest.current(), shortestWait) : undefined), [isOn, shortestWait]);
}
