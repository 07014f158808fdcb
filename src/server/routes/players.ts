import type { PlayerView, TakenIn } from "../../api/index.ts";
import { PLAYER_ROUTES } from "../../api/routes/players.ts";
import { SECOND, VACATION } from "../../game/limits.ts";
import { weigh } from "../http/budgets.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { playerLink } from "../links.ts";
import type { Reply } from "../objects/call.ts";
import { ask, RETRY } from "../objects/call.ts";
import type { Credentials, Player } from "../player/player.ts";
import { SEATS_AT_ONCE } from "../player/seats.ts";
import { newKey, playerOfKey, refuseKey, seedOf } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { digest, randomId } from "../secrets.ts";
import { challengesFor } from "./challenges.ts";
import { isFromOurPage, keyCookie } from "./key-cookie.ts";
import { listMyGames, nameOfKey } from "./my-games.ts";

async function credentialsFor(player: string): Promise<Credentials> {
  const key = newKey(player);
  return { key, seed: await seedOf(key) };
}

const showing = async (
  c: Context,
  key: string,
  call: (player: DurableObjectStub<Player>) => Promise<Reply<PlayerView>>,
): Promise<{ status: 200; body: PlayerView }> => ({
  status: 200,
  body: await ask(c.env.PLAYERS, playerOfKey(key), call, RETRY),
});

async function pauseAll(c: Context, key: string, until: number | null): ReturnType<typeof showing> {
  const answer = await showing(c, key, (player) => player.pause(key, until, c.var.requestId));
  weigh(c, answer.body.gamesInProgress);
  return answer;
}

export const playerRoutes = resource(PLAYER_ROUTES, {
  "POST /api/players": async (c, { body }) => {
    const id = randomId();
    const credentials = await credentialsFor(id);
    const player = await ask(c.env.PLAYERS, id, (made) => made.create(id, credentials, body.name, originOf(c)), RETRY);
    const headers = isFromOurPage(c) ? keyCookie(c, credentials.key) : {};
    return { status: 201, headers, body: { player, ...playerLink(originOf(c), credentials.key) } };
  },

  "GET /api/me": (c, { token }) => showing(c, token, (player) => player.read(token)),
  "PATCH /api/me": (c, { token, body }) =>
    showing(c, token, (player) => player.rename(token, body.name, c.var.requestId)),
  "DELETE /api/me": (c, { token }) => showing(c, token, (player) => player.remove(token, undefined, c.var.requestId)),
  "PUT /api/me/muted/{id}": (c, { token, params }) =>
    showing(c, token, (player) => player.mute(token, params.id, true, c.var.requestId)),
  "DELETE /api/me/muted/{id}": (c, { token, params }) =>
    showing(c, token, (player) => player.mute(token, params.id, false, c.var.requestId)),
  "PUT /api/me/blocked/{id}": (c, { token, params }) =>
    showing(c, token, (player) => player.block(token, params.id, c.var.requestId)),
  "DELETE /api/me/blocked/{id}": (c, { token, params }) =>
    showing(c, token, (player) => player.unblock(token, params.id, c.var.requestId)),
  "PUT /api/me/pause": (c, { token, body }) => {
    const until = Date.now() + (body.seconds ? body.seconds * SECOND : VACATION);
    return pauseAll(c, token, until);
  },
  "DELETE /api/me/pause": (c, { token }) => pauseAll(c, token, null),

  "GET /api/me/games": async (c, { token, query }) => {
    const name = await nameOfKey(c.env, token);
    const [list, challenges] = await Promise.all([
      listMyGames(c.env, originOf(c), token, query.limit, query.cursor),
      query.challenges === "true" ? challengesFor(c.env, playerOfKey(token)) : undefined,
    ]);
    return { status: 200, body: { name, ...list, challenges } };
  },

  "GET /api/me/live": async (c, { token }) => {
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket") {
      await ask(c.env.PLAYERS, playerOfKey(token), (player) => player.read(token), RETRY);
      refuse("upgrade_required");
    }
    const headers = { upgrade: "websocket", "player-key": token };
    const { webSocket } = await ask(c.env.PLAYERS, playerOfKey(token), (player) =>
      player.fetch("https://player/", { headers }),
    );
    return { status: 101, webSocket: webSocket ?? refuseKey() };
  },

  // Each call to the player has subrequests of its own.
  "POST /api/me/games": async (c, { token, body: { seats } }) => {
    weigh(c, seats.length);
    const all: TakenIn = { taken: [], refused: [] };
    for (let start = 0; start === 0 || start < seats.length; start += SEATS_AT_ONCE) {
      const batch = seats.slice(start, start + SEATS_AT_ONCE);
      const { taken, refused } = await ask(
        c.env.PLAYERS,
        playerOfKey(token),
        (player) => player.addSeats(token, batch),
        RETRY,
      );
      all.taken.push(...taken);
      all.refused.push(...refused);
    }
    return { status: 200, body: all };
  },

  "POST /api/me/key": async (c, { token, retryKey }) => {
    const credentials = await credentialsFor(playerOfKey(token));
    const retry = await digest(`${retryKey} ${token}`);
    const { key, ended, seats } = await ask(
      c.env.PLAYERS,
      playerOfKey(token),
      (player) => player.replaceKey(token, credentials, retry),
      RETRY,
    );
    weigh(c, seats);
    return { status: 200, body: { ...playerLink(originOf(c), key), ended } };
  },

  "POST /api/me/merge": async (c, { token, body: { key } }) => {
    const { gamesInProgress } = await ask(c.env.PLAYERS, playerOfKey(key), (player) => player.read(key), RETRY);
    if (playerOfKey(key) !== playerOfKey(token)) {
      const { owner } = await ask(
        c.env.PLAYERS,
        playerOfKey(token),
        (player) => player.asOwner(token, gamesInProgress),
        RETRY,
      );
      weigh(c, gamesInProgress);
      await ask(c.env.PLAYERS, playerOfKey(key), (player) => player.remove(key, owner));
    }
    return showing(c, token, (player) => player.read(token));
  },
});
