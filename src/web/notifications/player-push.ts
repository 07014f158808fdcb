// This browser, among the devices of a player's push.
import { fingerprintOf } from "../../api/fingerprint.ts";
import type { PlayerView, PushView } from "../../api/index.ts";
import { api } from "../client/api.ts";
import { canPush, currentTarget } from "../client/push-device.ts";
import { notedTarget } from "../client/push-renewal.ts";

/** By the subscription that the browser has, or else by the one that it had. */
export async function thisDevice({ push }: PlayerView): Promise<PushView | undefined> {
  if (!push || !canPush()) return undefined;
  const targets = [await currentTarget(), await notedTarget(push.renewal).catch(() => undefined)];
  return targets
    .map((target) => target && push.devices.find(({ fingerprint }) => fingerprint === fingerprintOf(target.endpoint)))
    .find(Boolean);
}

/** Whether this browser has been among the devices, and so may have been renewed since the list was read. */
export const wasListed = async ({ push }: PlayerView): Promise<boolean> =>
  !!push && canPush() && !!(await notedTarget(push.renewal).catch(() => undefined));

/** Takes this browser off the player's push. Their other devices keep theirs. */
export async function removeThisDevice(key: string): Promise<void> {
  // A renewal changes the list, so it comes first.
  await currentTarget();
  const device = await thisDevice(await api("GET /api/me", { token: key }));
  if (device) await api("DELETE /api/me/push", { token: key, query: { device: device.fingerprint } });
}
