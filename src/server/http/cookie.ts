import { generateCookie, getCookie } from "hono/cookie";
import { DAY, SECOND } from "../../game/limits.ts";
import { type Context, originOf } from "./request.ts";

const NAME = "gounki_key";
/** The most that browsers allow. */
const LIFE = (400 * DAY) / SECOND;

/** A sandboxed frame or another site cannot send either header with these values. */
export const isFromOurPage = (c: Context): boolean =>
  c.req.header("sec-fetch-site")
    ? c.req.header("sec-fetch-site") === "same-origin"
    : c.req.header("origin") === originOf(c);

/** Sets the cookie, or with no key removes it. Its path keeps it off every other request, the widget's included. */
export function keyCookie(c: Context, key?: string): Record<string, string> {
  const secure = originOf(c).startsWith("https:");
  const options = { path: "/api/restore", httpOnly: true, sameSite: "Strict", secure, maxAge: key ? LIFE : 0 } as const;
  return { "set-cookie": generateCookie(NAME, key ?? "", options), "access-control-allow-origin": originOf(c) };
}

export const keyInCookie = (c: Context): string | undefined => getCookie(c, NAME);
