// A site whose game and player are as large as they may be, and a request for each route.
import { createECDH, randomBytes, randomUUID } from "node:crypto";
import type { Created } from "../../src/api/index.ts";
import { formatPlayed, MAX_PLIES, START } from "../../src/engine/index.ts";
import { HOUR, MAX_MESSAGE_LENGTH, MAX_MESSAGES } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { longGame } from "../long-game.ts";
import type { Mailbox } from "../mailbox.ts";
import { call, newPlayers, openTable } from "./load.ts";
import { mailTo, replyTo, subscribe, tokenMailed } from "./mail-links.ts";
import { readMeter } from "./metering.ts";

const OPERATOR_TOKEN = "the-operator-of-the-benchmark-and-nobody-else";
export const VARIABLES = { OPERATOR_TOKEN };

/** A full page of a list, and one more. */
const LISTED = 101;

/** The entrants of a full group. */
const GROUP = 10;
const CLASS = 30;

const WHITE = "white@example.org";
const PLAYER = "ada@example.org";
const INVITED = "di@example.org";

/** What a route needs beyond its contract. By default it meets the large game, as White or as White's player. */
export interface Sample {
  /** What must happen first, and is not measured. */
  prepare?(): Promise<void>;
  id?: string;
  entrant?: string;
  token?: string;
  query?: string;
  body?: object | string;
}

export interface FullSite {
  id: string;
  /** The id of the offer that waits for White. */
  offer: string;
  /** An entrant of the tournament that is being played. */
  entrant: string;
  /** The code of a live event. */
  code: string;
  tokens: Record<string, string>;
  /** By the contract's name. */
  samples: Record<string, Sample>;
}

/** Puts a page of listed copies of a finished game in the archive, as if they ended just before `time`. */
async function fillArchive({ miniflare }: Server, game: string, time: number): Promise<void> {
  const database = await miniflare.getD1Database("DB", "gounki");
  await database
    .prepare(`WITH RECURSIVE n(i) AS (SELECT ?1 - ${LISTED} UNION ALL SELECT i + 1 FROM n WHERE i < ?1 - 1)
      INSERT INTO games (id, version, listed, finished_at, reason, ply, game, format)
      SELECT printf('%016d', i), 1, 1, i, 'exit', ?2, ?3, 2 FROM n`)
    .bind(time, JSON.parse(game).ply, game)
    .run();
}

/** Takes the site back to the state that `fillSite` left, with its objects asleep and its meter at zero. */
export async function rewind({ origin }: Server): Promise<void> {
  await call("POST", `${origin}/api/meter/rewind`);
}

/** `deadUrl` fails every delivery, so that the backlog of each webhook fills. */
export async function fillSite(
  server: Server,
  typical: string[],
  mailbox: Mailbox,
  deadUrl: string,
): Promise<FullSite> {
  const { origin } = server;
  const post = async (path: string, body: object, token?: string) =>
    JSON.parse(await call("POST", origin + path, body, token));
  const [key, otherKey] = (await newPlayers(origin)) as [string, string];
  const table = await openTable(origin, [key, otherKey]);
  for (let game = 1; game < LISTED; game++) await post("/api/games", {}, key);
  const waiting: Created = await post("/api/games", {});
  const [opponent] = JSON.parse(await call("GET", `${origin}/api/me/opponents`, undefined, key)).opponents;
  const [inviter] = JSON.parse(await call("GET", `${origin}/api/me/opponents`, undefined, otherKey)).opponents;
  const invitation = (await post("/api/challenges", { clock: null, opponent: inviter.id }, otherKey)).challenge;
  const club = { name: "Club", clock: { perMove: 86_400 } };
  async function tournamentOf(entrants: number): Promise<{ id: string; entrant: string }> {
    const { id } = (await post("/api/tournaments", { ...club, maxEntrants: GROUP }, key)).tournament;
    let entrant = "";
    for (let count = 0; count < entrants; count++) {
      entrant = (await post(`/api/tournaments/${id}/entrants`, {}, (await newPlayers(origin))[0])).entrant.id;
    }
    return { id, entrant };
  }
  const [open, started] = [await tournamentOf(GROUP - 2), await tournamentOf(GROUP)];
  await call("PUT", `${origin}/api/tournaments/${started.id}/webhook`, { url: `${deadUrl}/club` }, key);
  const lesson = { name: "Lesson", format: "rolling", quick: true, clock: { bank: 300, increment: 3 } };
  const event = (await post("/api/tournaments", lesson, key)).tournament;
  let pupil = { key: "", entrant: "" };
  for (let count = 0; count < CLASS; count++) {
    const { key: own } = await post("/api/players", { name: `Pupil ${count}` });
    pupil = { key: own, entrant: (await post(`/api/tournaments/${event.id}/entrants`, {}, own)).entrant.id };
  }
  await post(`/api/tournaments/${event.id}/start`, {}, key);
  const crowd: Created = await post("/api/games", { color: "black", crowd: {} });
  const vote = { move: "b2-b3", ply: 0 };
  await call("PUT", `${origin}/api/games/${crowd.game.id}/votes/${randomUUID()}`, vote);
  const byMail: Created = await post("/api/games", {});
  await post(`/api/games/${byMail.game.id}/invite/email`, { address: INVITED }, byMail.seat.token);
  const mailedInvite = { id: byMail.game.id, body: { token: await tokenMailed(mailbox, INVITED, "invite") } };
  const fresh = await openTable(origin);
  const { challenge } = await post("/api/challenges", { clock: { perMove: 86_400 } }, key);

  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  const push = { endpoint: `${deadUrl}/device`, keys };
  const owners = [
    [table.url, table.tokens[0]],
    [`${origin}/api/me`, key],
  ] as const;
  const moves = longGame();
  const ply = MAX_PLIES - 4;
  // A player is not told what a seat of theirs has sent to the same address.
  for (const [index, [url, token]] of [...owners, [table.url, table.tokens[1]]].entries()) {
    await call("PUT", `${url}/webhook`, { url: `${deadUrl}/${index}` }, token);
  }
  for (const [index, move] of moves.slice(0, ply).entries()) await table.move(move, index);
  const text = "x".repeat(MAX_MESSAGE_LENGTH);
  for (const token of table.tokens) {
    for (let sent = 1; sent < MAX_MESSAGES; sent++) await call("POST", `${table.url}/messages`, { text }, token);
  }
  for (const [url, token] of owners) await call("PUT", `${url}/push`, push, token);
  const { offer } = await post(`/api/games/${table.id}/offers`, { kind: "draw" }, table.tokens[1]);
  const finished = await openTable(origin);
  for (const [index, move] of typical.entries()) await finished.move(move, index);
  await fillArchive(server, await call("GET", finished.url), 2000);
  await fillArchive(
    server,
    JSON.stringify({ ...JSON.parse(await call("GET", finished.url)), moves, ply: MAX_PLIES }),
    1000,
  );

  // White and White's player have confirmed their addresses. Black and Black's player have yet to.
  const me = `${origin}/api/me`;
  await post(`/api/games/${table.id}/email/confirm`, {
    token: await subscribe(mailbox, table.url, table.tokens[0]!, WHITE),
  });
  await post("/api/mail/confirm", { token: await subscribe(mailbox, me, key, PLAYER) });
  const seatConfirmation = await subscribe(mailbox, table.url, table.tokens[1]!, "black@example.org");
  const playerConfirmation = await subscribe(mailbox, me, otherKey, "ben@example.org");
  // By then the retries are hours apart, and none falls into a count.
  await readMeter(server, 4 * HOUR);
  await post("/api/mail/link", { address: PLAYER });
  const recovery = await tokenMailed(mailbox, PLAYER, "recover");
  const mailLink = { query: `token=${await tokenMailed(mailbox, WHITE, "unsubscribe")}&game=${table.id}` };
  const turnMail = await mailTo(mailbox, WHITE, /your turn/i);
  await readMeter(server);
  await call("POST", `${origin}/api/meter/keep`);

  const backUp = { query: "cursor=rooms" };
  const { page } = JSON.parse(await call("GET", `${origin}/api/backup?${backUp.query}`, undefined, OPERATOR_TOKEN));
  const restoring = { backup: "benchmark", format: page.format };
  async function closeSite(): Promise<void> {
    while (!JSON.parse(await call("PUT", `${origin}/api/backup/restore`, restoring, OPERATOR_TOKEN)).isDone);
  }
  async function storeBackup(): Promise<void> {
    await (await server.miniflare.getKVNamespace("BACKUPS", "gounki")).put("chunk/1/0", randomBytes(1_000_000));
  }
  async function askForAddress(url: string, token: string): Promise<void> {
    await call("PUT", `${url}/email`, { address: "cy@example.org" }, token);
  }
  const line = moves.slice(ply, ply + 3);
  const ofWaiting = { id: waiting.game.id, token: waiting.seat.token };
  const renewal = { ...push, endpoint: `${deadUrl}/new`, old: push };
  const longest = { query: "limit=100" };
  const bodies: [names: string[], body: object | string][] = [
    [["createGame", "createPlayer", "rename", "renamePlayer"], { name: "Cy" }],
    [["move"], { move: moves[ply], ply, message: text }],
    [["offer"], { kind: "draw" }],
    [["sendMessage"], { text }],
    [["setNote"], { text, revision: 0 }],
    [["markRead"], { until: "2099-01-01T00:00:00.000Z" }],
    [["joinProgress"], { puzzles: Array.from({ length: 750 }, (_, index) => index + 1), lessons: [] }],
    [["setConditionals"], { lines: [line], ply }],
    [["editConditionals"], { add: [line], ply }],
    [["changeExplored"], { changes: [{ id: "a", type: "add", line }], ply }],
    [["setWebhook", "correctWebhook", "setPlayerWebhook", "correctPlayerWebhook"], { url: `${deadUrl}/new` }],
    [["setPush", "setPlayerPush"], { ...push, endpoint: `${deadUrl}/new` }],
    [["renewPush"], renewal],
    [["setEmail", "setPlayerEmail"], { address: "cy@example.org" }],
    [["mailMyLink"], { address: PLAYER }],
    [["confirmEmail"], { token: seatConfirmation }],
    [["confirmPlayerEmail"], { token: playerConfirmation }],
    [["recoverKey"], { token: recovery }],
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
    entrant: started.entrant,
    code: event.code,
    tokens: { seat: table.tokens[0]!, player: key, operator: OPERATOR_TOKEN },
    samples: {
      ...Object.assign({}, ...bodies.map(([names, body]) => each(names, { body }))),
      ...each(["joinGame", "checkInvite"], { id: waiting.game.id, body: { invite: waiting.invite!.token } }),
      ...each(["cancelInvite", "replaceInvite"], ofWaiting),
      ...each(["getChallenge", "closeChallenge", "acceptChallenge", "takeDownChallenge", "challengePage"], {
        id: challenge.id,
      }),
      ...each(["openUnsubscribe", "getSubscription", "unsubscribe"], mailLink),
      ...each(["listArchive", "exportArchive"], longest),
      exportLongGames: { query: `limit=100&cursor=1000-${"0".repeat(16)}` },
      ...each(["enterTournament", "startTournament", "cancelTournament"], { id: open.id }),
      ...each(
        ["getTournament", "exportTournament", "removeEntrant", "openEdition", "takeDownTournament", "tournamentPage"],
        { id: started.id },
      ),
      ...each(
        ["remove", "test", "enable"].map((verb) => `${verb}TournamentWebhook`),
        { id: started.id },
      ),
      ...each(["setTournamentWebhook", "correctTournamentWebhook"], {
        id: started.id,
        body: { url: `${deadUrl}/new` },
      }),
      createTournament: { body: club },
      ...each(["watchTournament", "finishTournament", "rest", "endRest", "allowEntrant"], {
        id: event.id,
        entrant: pupil.entrant,
      }),
      changeTournament: { id: event.id, body: { name: "Another" } },
      renameEntrant: { id: event.id, entrant: pupil.entrant, token: pupil.key, body: { name: "Cy" } },
      handOver: { id: event.id, body: { entrant: pupil.entrant } },
      vote: { id: crowd.game.id, body: vote },
      closeVote: { id: crowd.game.id, token: crowd.seat.token, body: { ply: 0 } },
      mailInvite: { ...ofWaiting, body: { address: "cy@example.org" } },
      ...each(["checkMailedInvite", "acceptMailedInvite"], mailedInvite),
      cancelNextAddress: { prepare: () => askForAddress(table.url, table.tokens[0]!) },
      cancelPlayerNextAddress: { prepare: () => askForAddress(me, key) },
      getOpponent: { id: opponent.id },
      changeOpponent: { id: opponent.id, body: { muted: true } },
      declineInvitation: { id: invitation.id },
      listMyGames: { query: "limit=100&challenges=true" },
      renewPlayerPush: { id: /^pk_(.{16})/.exec(key)![1], body: renewal },
      resendConfirmation: { token: table.tokens[1] },
      resendPlayerConfirmation: { token: otherKey },
      mailedReply: replyTo(turnMail, moves[ply]!),
      abort: { id: fresh.id, token: fresh.tokens[0] },
      backUp,
      beginRestore: { body: restoring },
      restoreBackup: { body: page, prepare: closeSite },
      ...each(["finishRestore", "abandonRestore"], { prepare: closeSite }),
      getStoredChunk: { prepare: storeBackup },
      oembed: { query: `url={origin}/g/${table.id}` },
    },
  };
}
