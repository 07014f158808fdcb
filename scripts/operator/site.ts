// How the operator's commands reach a site.
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SHORTEST_OPERATOR_TOKEN } from "../../src/api/backup.ts";
import type { AnswerOf, Route } from "../../src/api/routes/index.ts";
import { fail } from "../run.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const ATTEMPTS = 4;
/** In seconds. A longer wait means that a quota is spent for the day. */
const LONGEST_WAIT = 120;

export function siteAt(address: string | undefined, usage: string): string {
  const url = URL.parse(address ?? "");
  if (!url || !/^https?:$/.test(url.protocol) || !process.env.OPERATOR_TOKEN) fail(`Usage: OPERATOR_TOKEN=… ${usage}`);
  if (url.protocol === "http:" && !LOOPBACK.includes(url.hostname)) fail("Use https: over http, secrets travel bare.");
  return url.origin;
}

/** npm runs a script in the project's folder, not where it was typed. */
export const fileAt = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);

export function requireLongToken(): void {
  if (process.env.OPERATOR_TOKEN!.length >= SHORTEST_OPERATOR_TOKEN) return;
  fail(`OPERATOR_TOKEN is too short. Through a backup it opens every seat, so it needs ${SHORTEST_OPERATOR_TOKEN} characters or more.
Make one with: openssl rand -hex 24`);
}

interface Asking {
  query?: Record<string, string | undefined>;
  part?: string;
  body?: string;
}

/** Ends the command unless the site gives an answer. */
export async function ask<R extends Route>(site: string, route: R, asking?: Asking): Promise<AnswerOf<R>> {
  const answer = await tryAsking(site, route, asking);
  const { refusal } = answer as { refusal?: string };
  return refusal ? fail(`${site} ${refusal}`) : (answer as AnswerOf<R>);
}

/** Every one of these requests is harmless to repeat. A `refusal` is about this request alone, so others may follow. */
export async function tryAsking<R extends Route>(
  site: string,
  route: R,
  { query = {}, part = "", body }: Asking = {},
): Promise<AnswerOf<R> | { refusal: string }> {
  const [method, path = ""] = route.replace("{part}", part).split(" ");
  const url = new URL(path, site);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  const headers = { authorization: `Bearer ${process.env.OPERATOR_TOKEN}` };
  for (let attempt = 1; ; attempt++) {
    const signal = AbortSignal.timeout(60_000);
    const response = await fetch(url, { method, headers, body, redirect: "manual", signal }).catch(() => undefined);
    const answer: unknown = await response?.json().catch(() => undefined);
    if (response?.ok && answer) return answer as AnswerOf<R>;
    if (response?.status === 401) fail("The site refused this OPERATOR_TOKEN, or has none set.");
    const mayPass = !response || response.ok || response.status === 429 || response.status >= 500;
    const seconds = Number(response?.headers.get("retry-after")) || attempt / 2;
    if (!mayPass || attempt === ATTEMPTS || seconds > LONGEST_WAIT) {
      const { detail = "That is no answer of a Gounki site." } = (answer ?? {}) as { detail?: string };
      const why = response ? `answered ${response.status}. ${detail}` : "cannot be reached.";
      if (response?.status === 400 || response?.status === 413) return { refusal: why };
      fail(`${site} ${why}\nThe command can safely be run again.`);
    }
    if (response?.status === 429) console.log(`Waiting ${seconds} s for the site's rate limit.`);
    await sleep(seconds * 1000);
  }
}
