// A cookie brings a player's key back to the site's own pages after a browser has erased their storage.

import { generateCookie, getCookie } from "hono/cookie";
import { KEY_COOKIE_ROUTES } from "../../api/routes/players.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { RETRY } from "../objects/rpc.ts";
import { playerWithKey } from "../player/player.ts";
import { problemOf, refuse } from "../problem.ts";

const NAME = "gounki_key";
/** Browsers keep a cookie for no longer than this. */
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

const keyInCookie = (c: Context): string | undefined => getCookie(c, NAME);

function requireOurPage(c: Context): void {
  if (!isFromOurPage(c)) refuse("other_origin");
}

const checked = async (c: Context, key: string): Promise<string> =>
  (await playerWithKey(c.env, key, RETRY).account.read(key)) && key;

export const keyCookieRoutes = resource(KEY_COOKIE_ROUTES, {
  "PUT /api/restore": async (c, { token }) => {
    const key = await checked(c, token);
    requireOurPage(c);
    return { status: 200, headers: keyCookie(c, key), body: { kept: true } };
  },

  "POST /api/restore": async (c) => {
    requireOurPage(c);
    const cookie = keyInCookie(c);
    if (!cookie) return { status: 200, body: { key: null } };
    const key = await checked(c, cookie).catch((error) => {
      if (problemOf(error)?.code !== "unauthorized") throw error;
      return undefined;
    });
    // A refused key keeps its cookie, since the site may be empty and about to be restored.
    if (!key) return { status: 200, body: { key: null, refused: true } };
    return { status: 200, headers: keyCookie(c, key), body: { key } };
  },

  "DELETE /api/restore": (c) => {
    requireOurPage(c);
    return { status: 200, headers: keyCookie(c), body: { kept: false } };
  },
});
