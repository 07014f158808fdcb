// OPERATOR_TOKEN=… npm run outage -- <site> <from> [<until>]
import { whyRefused } from "./operator/site.ts";
import { fail } from "./run.ts";

const USAGE = `Usage: OPERATOR_TOKEN=… npm run outage -- https://your.site <from> [<until>]
Gives running clocks that time back. Times name their zone, as 2026-12-31T08:00Z; <until> is now by default.`;

function readTime(text: string): string {
  const hasZone = /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/.test(text);
  return hasZone && !Number.isNaN(Date.parse(text)) ? new Date(text).toISOString() : fail(USAGE);
}

const [address = "", from, until, ...extra] = process.argv.slice(2);
const site = URL.parse(address);
const token = process.env.OPERATOR_TOKEN;
if (!site || !from || !token || extra.length > 0) fail(USAGE);

const response = await fetch(`${site.origin}/api/outages`, {
  method: "POST",
  body: JSON.stringify({ from: readTime(from), until: until && readTime(until) }),
  headers: { authorization: `Bearer ${token}` },
  redirect: "error",
}).catch(() => fail(`${site.origin} cannot be reached.`));

if (response.status === 401) fail("The site refused this OPERATOR_TOKEN, or has none set.");
if (!response.ok) fail(`Nothing was declared: ${await whyRefused(response)}`);
const outage = (await response.json()) as { from: string; until: string };
console.log(`Running clocks get back the time from ${outage.from} to ${outage.until}.`);
