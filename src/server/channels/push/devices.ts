// A player's push goes to several devices. Each is a subscription of its own, in a slot of its own.
import { fingerprintOf } from "../../../api/fingerprint.ts";
import type { PlayerPushView, PushTarget, PushView } from "../../../api/index.ts";
import { MAX_PUSH_DEVICES } from "../../../game/limits.ts";
import { refuse } from "../../problem.ts";
import { healthOf, type Locale } from "../channel.ts";
import { isSameTarget, type Push } from "./send.ts";

/** A new subscription, or the successor of one that its browser has rotated. */
export type PushChange = PushTarget & (Locale | { replaces: PushTarget });

export type DeviceSlot = `push.${number}`;
export type Devices = Partial<Record<DeviceSlot, Push>>;

export const DEVICE_SLOTS = Array.from({ length: MAX_PUSH_DEVICES }, (_, index): DeviceSlot => `push.${index}`);

export const pushView = (state: Push): PushView => ({ ...healthOf(state), fingerprint: fingerprintOf(state.endpoint) });

const slotWhere = (devices: Devices, fits: (device: Push | undefined) => boolean): DeviceSlot | undefined =>
  DEVICE_SLOTS.find((slot) => fits(devices[slot]));

/** The device with this fingerprint, or with none given, all of them. */
export const devicesNamed = (devices: Devices, fingerprint?: string): DeviceSlot[] =>
  DEVICE_SLOTS.filter((slot) => {
    const device = devices[slot];
    return device && (fingerprint === undefined || fingerprint === fingerprintOf(device.endpoint));
  });

/** Where a subscription goes, and which device must first make way for it. */
export function placeDevice(devices: Devices, change: PushChange): { slot: DeviceSlot; evicted?: DeviceSlot } {
  const same = slotWhere(devices, (device) => device?.endpoint === change.endpoint);
  if ("replaces" in change) {
    const slot = slotWhere(devices, (device) => isSameTarget(device, change.replaces)) ?? refuse("no_channel");
    // The browser may have added its new subscription already, and must not be told twice.
    return { slot, evicted: same === slot ? undefined : same };
  }
  const slot = same ?? slotWhere(devices, (device) => !device);
  if (slot) return { slot };
  const dead = slotWhere(devices, (device) => !device?.enabled);
  return dead ? { slot: dead, evicted: dead } : refuse("too_many_devices", { count: MAX_PUSH_DEVICES });
}

export function devicesView(stored: Devices, player: string): PlayerPushView | null {
  const devices = devicesNamed(stored).map((slot) => pushView(stored[slot]!));
  const enabled = devices.filter((device) => device.enabled);
  const best = enabled.find(({ last }) => last?.ok) ?? enabled.find(({ last }) => !last) ?? enabled[0] ?? devices[0];
  return best ? { ...best, devices, renewal: `/api/players/${player}/push/renew` } : null;
}
