// A site whose game and player are as large as they may be, and a request for each route.
import { createECDH, randomBytes } from "node:crypto";
import type { Created } from "../../src/api/index.ts";
import { formatPlayed, MAX_PLIES, START } from "../../src/engine/index.ts";
import { MAX_MESSAGE_LENGTH, MAX_MESSAGES } from "../../src/game/limits.ts";
import { longGame } from "../long-game.ts";
import { call, newPlayers, openTable } from "./load.ts";

export const OPERATOR_TOKEN = "the-operator-of-the-benchmark-and-nobody-else";

/** A full page of a list, and one more. */
const LISTED = 101;

/** What a route needs beyond its contract. By default it meets the large game, as White or as White's player. */
export interface Sample {
  id?: string;
  token?: string;
  query?: string;
  body?: object | string;
}

export interface FullSite {
  id: string;
  /** The id of the offer that waits for White. */
  offer: string;
  /** As JSON. */
  finishedGame: string;
  tokens: Record<string, string>;
  /** By the contract's name. */
  samples: Record<string, Sample>;
}

/** `deadUrl` fails every delivery, so that the backlog of each webhook fills. */
export async function fillSite(origin: string, deadUrl: string): Promise<FullSite> {
  const post = async (path: string, body: object, token?: string) =>
    JSON.parse(await call("POST", origin + path, body, token));
  const [key, otherKey] = (await newPlayers(origin)) as [string, string];
  const table = await openTable(origin, [key, otherKey]);
  for (let game = 1; game < LISTED; game++) await post("/api/games", {}, key);
  const waiting: Created = await post("/api/games", {});
  const fresh = await openTable(origin);
  const { challenge } = await post("/api/challenges", { clock: { perMove: 86_400 } }, key);

  const webhook = { url: deadUrl };
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  const push = { endpoint: deadUrl, keys };
  const email = { address: "ada@example.org" };
  const owners = [
    [table.url, table.tokens[0]],
    [`${origin}/api/me`, key],
  ] as const;
  const moves = longGame();
  const ply = MAX_PLIES - 4;
  for (const [index, move] of moves.slice(0, ply).entries()) {
    // The last 300 plies are enough to fill a backlog.
    if (index === ply - 300) {
      for (const [url, token] of [...owners, [table.url, table.tokens[1]]])
        await call("PUT", `${url}/webhook`, webhook, token);
    }
    await table.move(move, index);
  }
  const text = "x".repeat(MAX_MESSAGE_LENGTH);
  for (const token of table.tokens) {
    for (let sent = 1; sent < MAX_MESSAGES; sent++) await call("POST", `${table.url}/messages`, { text }, token);
  }
  for (const [url, token] of owners) {
    await call("PUT", `${url}/push`, push, token);
    await call("PUT", `${url}/email`, email, token);
  }
  const { offer } = await post(`/api/games/${table.id}/offers`, { kind: "draw" }, table.tokens[1]);
  const finished = await openTable(origin);

  const backUp = { query: "cursor=rooms" };
  const { page } = JSON.parse(await call("GET", `${origin}/api/backup?${backUp.query}`, undefined, OPERATOR_TOKEN));
  const line = moves.slice(ply, ply + 3);
  const ofWaiting = { id: waiting.game.id, token: waiting.seat.token };
  const mailLink = { query: `token=${"0".repeat(64)}&game=${table.id}` };
  const longest = { query: "limit=100" };
  const bodies: [names: string[], body: object | string][] = [
    [["createGame", "createPlayer", "rename", "renamePlayer"], { name: "Cy" }],
    [["move"], { move: moves[ply], ply, message: text }],
    [["offer"], { kind: "takeback" }],
    [["sendMessage"], { text }],
    [["setConditionals"], { lines: [line], ply }],
    [["editConditionals"], { add: [line], ply }],
    [["changeExplored"], { changes: [{ id: "a", type: "add", line }], ply }],
    [["setWebhook", "correctWebhook", "setPlayerWebhook", "correctPlayerWebhook"], { url: `${deadUrl}/new` }],
    [["setPush", "setPlayerPush"], { ...push, endpoint: `${deadUrl}/new` }],
    [["renewPush", "renewPlayerPush"], { ...push, endpoint: `${deadUrl}/new`, old: push }],
    [["setEmail", "setPlayerEmail", "mailMyLink"], { address: "cy@example.org" }],
    [["confirmEmail", "confirmPlayerEmail", "recoverKey"], { token: "x" }],
    [["takeInSeats"], { seats: [ofWaiting] }],
    [["mergePlayer"], { key: otherKey }],
    [["declareOutage"], { from: "2020-01-01T00:00:00Z", until: "2020-01-01T01:00:00Z" }],
    [["createChallenge"], { clock: { perMove: 86_400 } }],
    [["replay"], formatPlayed({ tags: {}, result: null }, START, moves)],
  ];
  const each = (names: string[], sample: Sample): Record<string, Sample> =>
    Object.fromEntries(names.map((name) => [name, sample]));
  return {
    id: table.id,
    offer: offer.id,
    finishedGame: await call("POST", `${finished.url}/resign`, {}, finished.tokens[0]),
    tokens: { seat: table.tokens[0]!, player: key, operator: OPERATOR_TOKEN },
    samples: {
      ...Object.assign({}, ...bodies.map(([names, body]) => each(names, { body }))),
      ...each(["joinGame", "checkInvite"], { id: waiting.game.id, body: { invite: waiting.invite.token } }),
      ...each(["cancelInvite", "replaceInvite"], ofWaiting),
      ...each(["getChallenge", "closeChallenge", "acceptChallenge", "takeDownChallenge"], { id: challenge.id }),
      ...each(["openUnsubscribe", "getSubscription", "unsubscribe"], mailLink),
      ...each(["listMyGames", "listArchive", "exportArchive"], longest),
      abort: { id: fresh.id, token: fresh.tokens[0] },
      backUp,
      restoreBackup: { body: page },
      oembed: { query: `url=${origin}/g/${table.id}` },
    },
  };
}
