// Posting to an address that a user gave: which addresses are allowed, and how an answer is read.

import { SECOND } from "../../game/limits.ts";
import { isLoopback } from "../env.ts";
import { withTimeout } from "../timeout.ts";
import type { DeliveryResult } from "./channel.ts";
import { DELIVERED } from "./channel.ts";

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

/** Makes one POST. Redirects are not followed, and nothing of the answer's body is kept. */
export function post(
  url: string,
  headers: Record<string, string>,
  body: string | Uint8Array,
  finalStatuses: readonly number[],
): Promise<DeliveryResult> {
  return withTimeout(SEND_TIMEOUT, async (signal): Promise<DeliveryResult> => {
    try {
      const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
      const wait = await retryAfter(response);
      await response.body?.cancel();
      const { ok, status } = response;
      return ok ? DELIVERED : { ok, failure: { cause: "status", status }, final: finalStatuses.includes(status), wait };
    } catch {
      return { ok: false, failure: { cause: signal.aborted ? "timeout" : "network" } };
    }
  });
}
