// The address holds the work, so that each tab has its own and a reload brings it back.
import { useLayoutEffect, useState } from "preact/hooks";
import { setFragment, toFragment } from "../client/address.ts";
import { addressOf, type Study } from "./study.ts";

/** Browsers refuse an address that changes many times a second. */
const ADDRESS_DELAY = 200;
const UNSAVED = "gounki.unsaved-analysis";

export function useKeptAddress(study: Study): void {
  const { revision } = study.cursor;
  const [opened] = useState(revision);
  useLayoutEffect(() => {
    if (revision === opened) return;
    const stale = location.hash;
    // A page that is leaving can no longer change the address that a reload asks for.
    function setAside(): void {
      try {
        sessionStorage.setItem(UNSAVED + stale, toFragment(addressOf(study)));
      } catch {
        // Without storage, only the last instant's change is lost.
      }
    }
    const timer = setTimeout(() => {
      removeEventListener("pagehide", setAside);
      setFragment(addressOf(study));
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
  try {
    const key = UNSAVED + location.hash;
    const latest = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    if (latest !== null) history.replaceState(null, "", location.pathname + latest);
  } catch {
    // Without storage, nothing was set aside.
  }
}
