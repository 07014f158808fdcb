import { DAY } from "../../game/limits.ts";

/** Past the day's requests, Cloudflare answers with a page of its own, Error 1027, until midnight UTC. */
export async function endOfRest(response: Response): Promise<number | undefined> {
  if (response.status !== 429 || response.headers.get("content-type")?.includes("json")) return undefined;
  const isSpent = /\b1027\b/.test(await response.clone().text());
  return isSpent ? (Math.floor(Date.now() / DAY) + 1) * DAY : undefined;
}
