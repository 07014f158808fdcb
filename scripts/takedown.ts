// OPERATOR_TOKEN=… npm run takedown -- <the game's link>
import { idInPath } from "../src/game/id.ts";
import { fail } from "./run.ts";

const link = URL.parse(process.argv[2] ?? "");
const id = idInPath(link?.pathname ?? "");
const token = process.env.OPERATOR_TOKEN;
if (!link || !id || !token) fail("Usage: OPERATOR_TOKEN=… npm run takedown -- https://your.site/g/<id>");

const response = await fetch(`${link.origin}/api/games/${id}`, {
  method: "DELETE",
  headers: { authorization: `Bearer ${token}` },
  redirect: "error",
}).catch(() => fail(`${link.origin} cannot be reached.`));

if (response.status === 401) fail("The site refused this OPERATOR_TOKEN, or has none set.");
if (!response.ok) fail(`Nothing was removed: ${await response.text()}`);
console.log(`Removed ${id}.`);
