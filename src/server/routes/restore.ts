import { RESTORE_ROUTES } from "../../api/routes/players.ts";
import { isFromOurPage, keyCookie, keyInCookie } from "../http/cookie.ts";
import type { Context } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { problemOf, refuse } from "../problem.ts";
import { askPlayer } from "../stubs.ts";

function requireOurPage(c: Context): void {
  if (!isFromOurPage(c)) refuse("other_origin");
}

const checked = async (c: Context, key: string): Promise<string> =>
  (await askPlayer(c.env, key, (player) => player.read(key), true)) && key;

export const restoreRoutes = resource(RESTORE_ROUTES, {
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
