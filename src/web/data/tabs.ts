// What one tab does with the browser's storage as a whole.
import { clearStorage, followOtherTabs } from "./storage.ts";
import { upgradeStorage } from "./upgrade.ts";

/** "Forget this device" must reach every open tab, since each holds tokens in memory and has storage of its own. */
const FORGET_CHANNEL = "gounki.forget";

/** A page calls this before it reads anything. `onForgotten` must leave the page. */
export function startTab(onForgotten: () => void): void {
  followOtherTabs();
  upgradeStorage();
  new BroadcastChannel(FORGET_CHANNEL).onmessage = () => {
    clearStorage();
    onForgotten();
  };
}

/** This tab hears it too, on the channel that it listens to. */
export const forgetInEveryTab = (): void => new BroadcastChannel(FORGET_CHANNEL).postMessage(null);
