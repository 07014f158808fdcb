// How the operator's commands reach a site.
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SHORTEST_OPERATOR_TOKEN } from "../../src/api/backup.ts";
import type { ProblemBody } from "../../src/api/index.ts";
import type { AnswerOf, Route } from "../../src/api/routes/index.ts";
import { fail } from "../run.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const ATTEMPTS = 4;
/** In seconds. A longer wait means that a quota is spent for the day. */
const LONGEST_WAIT = 120;

export function addressOf(address: string | undefined, usage: string): string {
  const url = URL.parse(address ?? "");
  if (!url || !/^https?:$/.test(url.protocol))
    fail(`Usage: ${usage}\n<site> is a whole address, such as https://gounki.example.org`);
  if (url.protocol === "http:" && !LOOPBACK.includes(url.hostname)) fail("Use https: over http, secrets travel bare.");
  return url.origin;
}

/** The same, for a command that needs the operator's token. */
export const siteAt = (address: string | undefined, usage: string): string =>
  addressOf(process.env.OPERATOR_TOKEN && address, `OPERATOR_TOKEN=… ${usage}`);

/** npm runs a script in the project's folder, not where it was typed. */
export const fileAt = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);

export function requireLongToken(): void {
  if (process.env.OPERATOR_TOKEN!.length >= SHORTEST_OPERATOR_TOKEN) return;
  fail(`OPERATOR_TOKEN is too short. Through a backup it opens every seat, so it needs ${SHORTEST_OPERATOR_TOKEN} characters or more.
Make one with: openssl rand -hex 24`);
}

const NOT_A_SITE = "That is no answer of a Gounki site.";

export async function whyRefused(response: Response): Promise<string> {
  const problem = (await response.json().catch(() => undefined)) as ProblemBody | undefined;
  return problem?.detail ?? `The status is ${response.status}. ${NOT_A_SITE}`;
}

interface Asking {
  query?: Record<string, string | number | undefined>;
  params?: Record<string, string | number>;
  body?: string;
  /** Whether a refusal is about this request alone, so that others may follow. */
  goesOnAfter?(problem: ProblemBody): boolean;
}

/** Ends the command unless the site gives an answer. Every one of these requests is harmless to repeat. */
export async function request(site: string, route: Route, asking: Asking = {}): Promise<Buffer> {
  const { query = {}, params = {}, body, goesOnAfter } = asking;
  const [method, path = ""] = route.replace(/\{(\w+)\}/g, (_, name) => String(params[name])).split(" ");
  const url = new URL(path, site);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  const headers = { authorization: `Bearer ${process.env.OPERATOR_TOKEN}` };
  for (let attempt = 1; ; attempt++) {
    const signal = AbortSignal.timeout(60_000);
    const response = await fetch(url, { method, headers, body, redirect: "manual", signal }).catch(() => undefined);
    const type = response?.headers.get("content-type") ?? "";
    const bytes = await response?.arrayBuffer().then(Buffer.from, () => undefined);
    if (response?.ok && bytes && /^application\/(json|gzip)/.test(type)) return bytes;
    const problem: ProblemBody | undefined =
      bytes && type.includes("problem+json") ? JSON.parse(String(bytes)) : undefined;
    if (problem && goesOnAfter?.(problem)) return bytes!;
    if (response?.status === 401) fail("The site refused this OPERATOR_TOKEN, or has none set.");
    const mayPass = !response || response.ok || response.status === 429 || response.status >= 500;
    const seconds = Number(response?.headers.get("retry-after")) || attempt / 2;
    if (!mayPass || attempt === ATTEMPTS || seconds > LONGEST_WAIT || problem?.code === "restoring") {
      const detail = problem?.detail ?? NOT_A_SITE;
      const why = response ? `answered ${response.status}. ${detail}` : "cannot be reached.";
      fail(`${site} ${why}${mayPass ? "\nThe command can safely be run again." : ""}`);
    }
    if (seconds > ATTEMPTS) console.log(`The site asks for a wait of ${seconds} s.`);
    await sleep(seconds * 1000);
  }
}

export const ask = async <R extends Route>(site: string, route: R, asking?: Asking): Promise<AnswerOf<R>> =>
  JSON.parse(String(await request(site, route, asking)));
