// OPERATOR_TOKEN=… npm run takedown -- <the link of a game or a challenge>
import { ID, idInPath } from "../src/game/id.ts";
import { fail } from "./run.ts";

const USAGE = `Usage: OPERATOR_TOKEN=… npm run takedown -- https://your.site/g/<id>
       OPERATOR_TOKEN=… npm run takedown -- https://your.site/c/<id> [--bar | --unbar]`;

const words = process.argv.slice(2);
const flags = words.filter((word) => word === "--bar" || word === "--unbar");
const [address = "", ...extra] = words.filter((word) => !flags.some((flag) => flag === word));
const link = URL.parse(address);
const challenge = new RegExp(`^/c/(${ID})/?$`).exec(link?.pathname ?? "")?.[1];
const id = challenge ?? idInPath(link?.pathname ?? "");
const token = process.env.OPERATOR_TOKEN;
if (!link || !id || !token || extra.length > 0 || flags.length > (challenge ? 1 : 0)) fail(USAGE);

const bar = flags[0] && flags[0] === "--bar";
const path = challenge ? `/api/challenges/${id}/takedown` : `/api/games/${id}`;
const response = await fetch(link.origin + path, {
  ...(challenge ? { method: "POST", body: JSON.stringify({ bar }) } : { method: "DELETE" }),
  headers: { authorization: `Bearer ${token}` },
  redirect: "error",
}).catch(() => fail(`${link.origin} cannot be reached.`));

if (response.status === 401) fail("The site refused this OPERATOR_TOKEN, or has none set.");
if (!response.ok) fail(`Nothing was removed: ${await response.text()}`);
console.log(`Removed ${id}.`);
if (bar) console.log("Its player is barred from challenges, and their other challenges are removed.");
if (bar === false) console.log("Its player may post and take challenges again.");
