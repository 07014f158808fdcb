import type { PushTarget } from "../../api/index.ts";
import { renewPush } from "./push-renewal.ts";

export const canPush = (): boolean =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** This browser's subscription, renewed wherever it has been rotated; nothing if it cannot have one now. */
export async function currentTarget(): Promise<PushTarget | undefined> {
  if (!canPush() || Notification.permission !== "granted") return undefined;
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    return registration && (await renewPush(registration.pushManager));
  } catch {
    return undefined;
  }
}
