import type { ChannelHealth } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import { isLoopback } from "../env.ts";
import { DELIVERED, type DeliveryResult } from "../outbox/result.ts";
import { HEALTHY, healthOf } from "./channel.ts";

const PRIVATE_NAMES =
  /\.(localhost|localdomain|local|internal|intranet|private|corp|home|lan|arpa|onion|test|invalid|example|alt)$/;
/** The URL parser has already turned every spelling of an IP address into one that fails this. */
const HOST_NAME = /^([a-z0-9_-]+\.)+[a-z][a-z0-9-]+$/;

export function isAllowedDestination(text: string, allowLoopback: boolean): boolean {
  const url = URL.parse(text);
  if (!url || url.username || url.password) return false;
  if (allowLoopback && isLoopback(url)) return /^https?:$/.test(url.protocol);
  const host = url.hostname.replace(/\.$/, "");
  return url.protocol === "https:" && HOST_NAME.test(host) && !PRIVATE_NAMES.test(host);
}

/** What the last destination missed goes to a new one at once. The same one keeps its wait, which it may have asked for. */
export function healthAfterChange(
  old: ChannelHealth | undefined,
  isSame: boolean,
  lane: { hurry(): void },
): ChannelHealth {
  if (old?.enabled && isSame) return healthOf(old);
  lane.hurry();
  return HEALTHY;
}

const SEND_TIMEOUT = 10 * SECOND;

/** Discord and Telegram may give the wait in the body alone. Only the first chunk is read, however much is sent. */
async function waitInBody({ status, body }: Response): Promise<string> {
  if (status !== 429 || !body) return "";
  const reader = body.getReader();
  const { value } = await reader.read();
  reader.releaseLock();
  return /"retry_after": *([\d.]+)/.exec(new TextDecoder().decode(value))?.[1] ?? "";
}

async function retryAfter(response: Response): Promise<number | undefined> {
  const header = response.headers.get("retry-after")?.trim() ?? (await waitInBody(response));
  const wait = /^\d+(\.\d+)?$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return wait > 0 ? wait : undefined;
}

/** One POST. Redirects are not followed, and nothing of the answer's body is kept. */
export async function post(
  url: string,
  headers: Record<string, string>,
  body: string | Uint8Array,
  finalStatuses: readonly number[],
): Promise<DeliveryResult> {
  // Not AbortSignal.timeout: its timer cannot be cancelled, and would keep the room awake.
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), SEND_TIMEOUT);
  try {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: controller.signal });
    const wait = await retryAfter(response);
    await response.body?.cancel();
    if (response.ok) return DELIVERED;
    const { status } = response;
    const final = finalStatuses.includes(status);
    return { ok: false, failure: { cause: "status", status }, final, wait };
  } catch {
    return { ok: false, failure: { cause: controller.signal.aborted ? "timeout" : "network" } };
  } finally {
    clearTimeout(timer);
  }
}
