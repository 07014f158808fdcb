import { z } from "@hono/zod-openapi";
import { COLORS, formatPosition, parseStart, START } from "../../engine/index.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { DAY, KEY_LIFE } from "../../game/limits.ts";
import type { RetryKey } from "../../game/match.ts";
import { orRefuse } from "../../game/problem.ts";
import { recordOf } from "../../game/record.ts";
import type { Game as GameView } from "../../game/view.ts";
import type { ProblemCode } from "../../text/problems.ts";
import { gameUrl } from "../links.ts";
import { type Reply, refuse, unwrap } from "../problem.ts";
import { gameMessage } from "../room/sockets.ts";
import { askRoom } from "../room/stub.ts";
import { digest, randomId } from "../secrets.ts";
import { type App, define } from "./define.ts";
import { archivedGame, inRoom, isNotFound, readSnapshot } from "./lookup.ts";
import { originOf } from "./request.ts";
import { JSON_TYPE, revalidated } from "./respond.ts";
import { Clock, Created, Game, Joined, Name, PositionText, Token } from "./schemas.ts";

export const RECORD_TYPE = "text/plain; charset=utf-8";

export const retryKeyOf = async (key: string, request: object): Promise<RetryKey> => ({
  key: await digest(`key ${key}`),
  request: await digest(JSON.stringify(request)),
});

/** Shorter than a room's life, so that an old key can never name a game that has gone to the archive. */
const ID_EPOCH = 30 * DAY;

/** A game made with a key takes its id from the key, so that a retry finds it with no shared table. */
const idFromKey = async (key: string, time: number): Promise<string> =>
  (await digest(`id ${Math.floor(time / ID_EPOCH)} ${key}`)).slice(0, ID_LENGTH);

export function gameRoutes(app: App): void {
  define(
    app,
    {
      method: "post",
      path: "/api/games",
      name: "createGame",
      summary: "Create a game",
      budget: "create",
      retryKey: "optional",
      body: z.strictObject({
        name: Name.default(""),
        color: z.enum([...COLORS, "random"]).default("random"),
        position: PositionText.default(START),
        clock: Clock.nullable().default(null),
        listed: z.boolean().default(false),
      }),
      answers: { 201: Created },
      problems: ["key_reused", "key_expired"],
    },
    async (c, { body, retryKey }) => {
      const { name, clock, listed } = body;
      const start = formatPosition(orRefuse("invalid_request", {}, () => parseStart(body.position)));
      const color = body.color === "random" ? COLORS[Math.floor(Math.random() * 2)]! : body.color;
      const creator = { name, retry: retryKey ? await retryKeyOf(retryKey, body) : undefined };
      const origin = originOf(c);
      const now = Date.now();
      const id = retryKey ? await idFromKey(retryKey, now) : randomId();
      const earlierId = retryKey ? await idFromKey(retryKey, now - KEY_LIFE) : id;
      if (earlierId !== id) {
        try {
          return c.json(await askRoom(c.env, earlierId, (room) => room.create(undefined, color, creator, origin)), 201);
        } catch (error) {
          if (!isNotFound(error)) throw error;
        }
      }
      const terms = { id, start, clock, listed };
      return c.json(await askRoom(c.env, id, (room) => room.create(terms, color, creator, origin), !!retryKey), 201);
    },
  );

  define(
    app,
    {
      method: "post",
      path: "/api/games/{id}/join",
      name: "joinGame",
      summary: "Take the invite",
      budget: "join",
      retryKey: "optional",
      body: z.strictObject({ invite: Token, name: Name.default(""), listed: z.boolean().optional() }),
      answers: { 200: Joined },
      problems: ["seat_taken", "bad_invite", "invite_expired", "key_reused"],
    },
    async (c, { id, body, retryKey }) => {
      const joiner = { name: body.name, retry: retryKey ? await retryKeyOf(retryKey, body) : undefined };
      const ifErased = ({ players }: GameView): ProblemCode =>
        players.white && players.black ? "seat_taken" : "invite_expired";
      const options = { repeatable: !!retryKey, ifErased };
      return c.json(await inRoom(c, id, (room) => room.join(body.invite, joiner, body.listed), options));
    },
  );

  define(
    app,
    {
      method: "get",
      path: "/api/games/{id}",
      name: "getGame",
      summary: "Read a game",
      answers: { 200: Game, 304: null },
    },
    async (c, { id }) => {
      const snapshot = await readSnapshot(c, id);
      return revalidated(c, snapshot, JSON_TYPE, () => snapshot.json);
    },
  );

  define(
    app,
    {
      method: "get",
      path: "/api/games/{id}/record",
      name: "getRecord",
      summary: "Download a game in Portable Gounki Notation",
      answers: { 200: "text/plain", 304: null },
    },
    async (c, { id }) => {
      const snapshot = await readSnapshot(c, id);
      c.header("content-disposition", `attachment; filename="gounki-${id}.pgn"`);
      return revalidated(c, snapshot, RECORD_TYPE, () => recordOf(JSON.parse(snapshot.json), gameUrl(originOf(c), id)));
    },
  );

  define(
    app,
    {
      method: "get",
      path: "/api/games/{id}/live",
      name: "watchGame",
      summary: 'Follow a game by WebSocket. Send {"type": "auth", "token": …} for a seat\'s private updates too',
      answers: { 101: null },
      problems: ["upgrade_required", "too_many_sockets"],
    },
    async (c, { id }) => {
      if (c.req.header("upgrade")?.toLowerCase() !== "websocket") refuse("upgrade_required");
      const response = await c.env.ROOMS.getByName(id).fetch("https://room/", { headers: { upgrade: "websocket" } });
      if (response.webSocket) return response;
      const refusal = await response.json<Reply<never>>();
      if ("problem" in refusal && refusal.problem.code !== "not_found") unwrap(refusal);
      // An erased game will never change again.
      const game = await archivedGame(c, id);
      const { 0: client, 1: server } = new WebSocketPair();
      server.accept();
      server.send(gameMessage(JSON.stringify(game)));
      server.close(1000, "done");
      return new Response(null, { status: 101, webSocket: client });
    },
  );
}
