import type { PlayerView, TakenIn } from "../../api/index.ts";
import { PLAYER_ROUTES } from "../../api/routes/players.ts";
import { SECOND, VACATION } from "../../game/limits.ts";
import { findOpponent } from "../db/opponents.ts";
import { weigh } from "../http/budgets.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { playerLink } from "../links.ts";
import type { Reply } from "../objects/call.ts";
import { ask, RETRY } from "../objects/call.ts";
import type { SeatId } from "../objects/shapes.ts";
import type { Credentials, Player } from "../player/player.ts";
import type { OfferedSeat } from "../player/state.ts";
import { newKey, playerOfKey, refuseKey, seedOf } from "../player-key.ts";
import { refusalIn, refuse } from "../problem.ts";
import { digest, randomId } from "../secrets.ts";
import { challengesFor } from "./challenges.ts";
import { isFromOurPage, keyCookie } from "./key-cookie.ts";
import { listMyGames, readerOfKey } from "./my-games.ts";
import { tournamentsFor } from "./tournaments.ts";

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

/** The same, for a change that reaches each of the player's games. */
const spreading: typeof showing = async (c, key, call) => {
  const answer = await showing(c, key, call);
  weigh(c, answer.body.gamesInProgress);
  return answer;
};

const pauseAll = (c: Context, key: string, until: number | null): ReturnType<typeof showing> =>
  spreading(c, key, (player) => player.pause(key, until, c.var.requestId));

/** Each call to the player has subrequests of its own, and a request may make this many. */
const MAX_CALLS = 15;

async function takeIn(c: Context, key: string, seats: OfferedSeat[]): Promise<TakenIn> {
  const taken = new Map<string, SeatId>();
  const refused: TakenIn["refused"] = [];
  for (let call = 1, rest = seats; call === 1 || rest.length > 0; call++) {
    const outcome = await ask(
      c.env.PLAYERS,
      playerOfKey(key),
      (player) => player.addSeats(key, rest, call === MAX_CALLS),
      RETRY,
    );
    for (const seat of outcome.taken) taken.set(seat.id + seat.color, seat);
    refused.push(...outcome.refused);
    rest = outcome.rest;
  }
  return { taken: [...taken.values()], refused };
}

const MERGE_ATTEMPTS = 6;

/** Merges that cross hold each other up, so each lets go, and tries again after a random wait. */
async function merge(c: Context, heirKey: string, key: string, games: number, attempt = 1): Promise<void> {
  const [heir, id] = [playerOfKey(heirKey), randomId()];
  const owner = await ask(c.env.PLAYERS, heir, (player) => player.beginMerge(heirKey, id, games), RETRY);
  const problem = await ask(c.env.PLAYERS, playerOfKey(key), (player) => player.remove(key, owner)).then(
    () => undefined,
    refusalIn,
  );
  await ask(c.env.PLAYERS, heir, (player) => player.endMerge(id), RETRY);
  if (!problem) return;
  if (problem.code !== "unavailable" || attempt === MERGE_ATTEMPTS) refuse(problem.code, problem.facts);
  await scheduler.wait(Math.random() * 100 * attempt);
  await merge(c, heirKey, key, games, attempt + 1);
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
    spreading(c, token, (player) => player.block(token, params.id, c.var.requestId)),
  "DELETE /api/me/blocked/{id}": (c, { token, params }) =>
    spreading(c, token, (player) => player.unblock(token, params.id, c.var.requestId)),
  "PUT /api/me/pause": (c, { token, body }) => {
    const until = Date.now() + (body.seconds ? body.seconds * SECOND : VACATION);
    return pauseAll(c, token, until);
  },
  "DELETE /api/me/pause": (c, { token }) => pauseAll(c, token, null),

  "GET /api/me/games": async (c, { token, query }) => {
    const me = await readerOfKey(c.env, token);
    const known = query.opponent && (await findOpponent(c.env.DB, me, query.opponent));
    const opponent = query.opponent && (known || refuse("not_found")).person.player;
    const [list, challenges, tournaments] = await Promise.all([
      listMyGames(c.env, originOf(c), token, { ...query, opponent }),
      query.challenges === "true" ? challengesFor(c.env, me) : undefined,
      query.challenges === "true" ? tournamentsFor(c.env, me.player) : undefined,
    ]);
    const mutes = me.avoided?.some(({ muted }) => muted) || undefined;
    return { status: 200, body: { name: me.name, mutes, ...list, challenges, tournaments } };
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

  "POST /api/me/games": async (c, { token, body: { seats } }) => {
    weigh(c, seats.length);
    return { status: 200, body: await takeIn(c, token, seats) };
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
      await merge(c, token, key, gamesInProgress);
      weigh(c, gamesInProgress);
    }
    return showing(c, token, (player) => player.read(token));
  },
});
