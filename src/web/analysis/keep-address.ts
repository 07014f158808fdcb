// The address holds the work, so that each tab has its own and a reload brings it back.

import { useLayoutEffect, useState } from "preact/hooks";
import { leftAnalysis } from "../data/preferences.ts";
import { setFragment, toFragment } from "../ui/address.ts";
import { useStore } from "../ui/store.ts";
import { type Analysis, addressOf } from "./analysis.ts";

/** Browsers refuse an address that changes many times a second. */
const ADDRESS_DELAY = 200;

export function useKeptAddress(analysis: Analysis): void {
  const revision = useStore(analysis.cursor.revision);
  const [opened] = useState(revision);
  useLayoutEffect(() => {
    if (revision === opened) return;
    const address = location.hash;
    // A page that is leaving can no longer change the address that a reload asks for.
    const setAside = (): void => leftAnalysis.save({ address, latest: toFragment(addressOf(analysis)) });
    const timer = setTimeout(() => {
      removeEventListener("pagehide", setAside);
      setFragment(addressOf(analysis));
    }, ADDRESS_DELAY);
    addEventListener("pagehide", setAside);
    return () => {
      clearTimeout(timer);
      removeEventListener("pagehide", setAside);
    };
  }, [revision]);
}

/** Brings the address up to date with a change made just before a reload. */
export function recoverAddress(): void {
  const left = leftAnalysis.get();
  if (left?.address !== location.hash) return;
  leftAnalysis.save(undefined);
  history.replaceState(null, "", location.pathname + left.latest);
}
