// "Forget this device" must reach every open tab, since each holds tokens in memory and has storage of its own.
const CHANNEL = "gounki.forget";

function leave(): void {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Storage that is refused holds nothing.
  }
  location.replace("/");
}

export function leaveWhenForgotten(): void {
  new BroadcastChannel(CHANNEL).onmessage = leave;
}

/** This tab hears it too, on the channel that it listens to. */
export const leaveEveryTab = (): void => new BroadcastChannel(CHANNEL).postMessage(null);
