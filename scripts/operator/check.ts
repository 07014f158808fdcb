// Tries each part of a running site as a visitor would, and names the likely cause of whatever fails.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Created, Game, Joined, MyGames } from "../../src/api/index.ts";
import type { AnswerOf } from "../../src/api/routes/index.ts";
import { HOW_TO_GET_BACK } from "./backup-file.ts";

const TIMEOUT = 15_000;

/** The shortest clock, in seconds. */
const SHORT_CLOCK = 5;

/** A new address on workers.dev takes a while to answer. */
const NEW_SITE_WAIT = 40_000;

const SHORT_GAME = "b1-c2+ b7-a6 c2-b3 h7-g6 b2-b3+ a6-b5 b3xb5 a7-a6 b5*c5,b6,a7 g6-h5 a7xb8 h5-g4 b8-OUT".split(" ");

/** Answers that mean the same whichever part gets them. */
const CAUSES: [sign: RegExp, cause: string][] = [
  [/^429 .*\b1027\b/s, "The Worker's requests for today are spent, until 00:00 UTC."],
  [/\b1102\b/, "The Worker ran out of CPU time."],
  [/^403 .*(\b10[12]\d\b|Just a moment)/s, "A security rule of the domain turns programs away."],
  [/^30\d /, "The address redirects. Give the site's own, and check that no login stands before it."],
  [/^401 .*"unauthorized"/s, "OPERATOR_TOKEN is not this site's."],
  [/"code":"restoring"/, "A restore is unfinished. Run it again, or with --abandon."],
  [/"code":"unavailable"/, "Nothing can be stored. A daily quota is probably spent, until 00:00 UTC."],
  [/"code":"rate_limited"/, "This network has reached one of the site's rate limits. Try again later."],
];

class Failure extends Error {
  readonly likelyCause: string | undefined;

  constructor(message: string, likelyCause?: string) {
    super(message);
    this.likelyCause = likelyCause;
  }
}

function expect(holds: unknown, otherwise: string): void {
  if (!holds) throw new Failure(otherwise);
}

interface Table {
  id: string;
  tokens: string[];
}

const NO_TOKEN = "it needs OPERATOR_TOKEN";

/** One visit to a site. It remembers what it makes, so that it can remove that. */
class Visit {
  readonly #site: string;
  readonly #tables: Table[] = [];
  #key: string | undefined;
  #played: Table | undefined;

  constructor(site: string) {
    this.#site = site;
  }

  async #fetch(method: string, path: string, token?: string, body?: object): Promise<Response> {
    const response = await fetch(this.#site + path, {
      method,
      body: JSON.stringify(body),
      headers: { "idempotency-key": randomUUID(), ...(token && { authorization: `Bearer ${token}` }) },
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    }).catch((error) => {
      const cause = "The address is wrong, or is so new that it is not known yet, or this machine is offline.";
      throw new Failure(`${this.#site} cannot be reached (${error.cause?.code ?? error.name})`, cause);
    });
    if (response.ok) return response;
    const answer = `${response.status} ${await response.text()}`;
    throw new Failure(`${method} ${path} answered ${response.status}`, CAUSES.find(([sign]) => sign.test(answer))?.[1]);
  }

  async #call<Answer>(method: string, path: string, token?: string, body?: object): Promise<Answer> {
    const response = await this.#fetch(method, `/api${path}`, token, body);
    expect(response.headers.get("content-type")?.includes("json"), `/api${path} answered with no JSON`);
    return (await response.json()) as Answer;
  }

  async #start(clock: object | null, key?: string): Promise<Table> {
    const { game, seat, invite } = await this.#call<Created>("POST", "/games", key, { color: "white", clock });
    const table = { id: game.id, tokens: [seat.token] };
    this.#tables.push(table);
    const joined = await this.#call<Joined>("POST", `/games/${game.id}/join`, undefined, { invite: invite!.token });
    table.tokens.push(joined.seat.token);
    return table;
  }

  get #playedId(): string {
    if (!this.#played) throw new Failure("it was not tried", "It needs the game above.");
    return this.#played.id;
  }

  /** Waits until a game's socket brings a game that is `awaited`. It calls `meanwhile` once the socket is open. */
  async #hear(id: string, isAwaited: (game: Game) => unknown, meanwhile?: () => Promise<unknown>): Promise<void> {
    const socket = new WebSocket(`${this.#site.replace("http", "ws")}/api/games/${id}/live`);
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const timer = setTimeout(() => reject(new Failure("the socket brought no news")), SHORT_CLOCK * 1000 + TIMEOUT);
    socket.onopen = () => meanwhile?.().catch(reject);
    socket.onmessage = ({ data }) => isAwaited(JSON.parse(data).game) && resolve();
    socket.onclose = () =>
      reject(new Failure("the socket closed", "WebSockets are off for the domain, or a proxy is in the way."));
    await promise.finally(() => {
      clearTimeout(timer);
      socket.close();
    });
  }

  async health(): Promise<void> {
    expect((await this.#call<{ ok?: true }>("GET", "/health")).ok, "that is no Gounki site");
  }

  async game(): Promise<void> {
    this.#key = (await this.#call<{ key: string }>("POST", "/players", undefined, {})).key;
    const table = await this.#start(null, this.#key);
    let game: Game | undefined;
    for (const [ply, move] of SHORT_GAME.entries()) {
      game = await this.#call<Game>("POST", `/games/${table.id}/moves`, table.tokens[ply % 2], { move, ply });
    }
    expect(game?.result?.winner === "white", "White did not win");
    this.#played = table;
  }

  async socket(): Promise<void> {
    const { id, tokens } = await this.#start(null);
    const move = () => this.#call("POST", `/games/${id}/moves`, tokens[0], { move: SHORT_GAME[0], ply: 0 });
    await this.#hear(id, (game) => game.ply === 1, move);
  }

  async computer(): Promise<void> {
    const { game, seat } = await this.#call<Created>("POST", "/games", undefined, { color: "black", computer: 4 });
    this.#tables.push({ id: game.id, tokens: [seat.token] });
    await this.#hear(game.id, ({ ply }) => ply === 1);
  }

  /** Any request would end the game by itself, so only its socket is watched. */
  async alarm(): Promise<void> {
    await this.#hear((await this.#start({ perMove: SHORT_CLOCK })).id, (game) => game.result);
  }

  async list(): Promise<void> {
    const id = this.#playedId;
    for (let tries = 0; tries < 10; tries++, await sleep(500)) {
      const { games } = await this.#call<MyGames>("GET", "/me/games", this.#key);
      if (games.some((game) => game.id === id && game.result)) return;
    }
    throw new Failure("the finished game is not in it");
  }

  async picture(): Promise<void> {
    const bytes = await (await this.#fetch("GET", `/g/${this.#playedId}.png`)).arrayBuffer();
    expect(Buffer.from(bytes).toString("latin1", 1, 4) === "PNG", "it is no PNG");
  }

  async oembed(): Promise<void> {
    const url = encodeURIComponent(`${this.#site}/g/${this.#playedId}`);
    expect((await (await this.#fetch("GET", `/oembed?url=${url}`)).text()).includes("<iframe"), "it has no frame");
  }

  async widget(): Promise<void> {
    const response = await this.#fetch("GET", "/widget.js");
    expect((await response.text()).includes("gounki-board"), "it is not the widget");
    expect(response.headers.get("access-control-allow-origin") === "*", "other sites may not load it");
  }

  async backups(): Promise<string | undefined> {
    const { OPERATOR_TOKEN } = process.env;
    if (!OPERATOR_TOKEN) return NO_TOKEN;
    const { stored, isOverdue } = await this.#call<AnswerOf<"GET /api/backup/stored">>(
      "GET",
      "/backup/stored",
      OPERATOR_TOKEN,
    );
    if (isOverdue)
      throw new Failure("one is overdue", "Look for maintenance_failed in the logs, and check the cron trigger.");
    return stored.some(({ isOfLostSite }) => isOfLostSite) ? HOW_TO_GET_BACK : `${stored.length} stored`;
  }

  async cleanUp(): Promise<string | undefined> {
    const { OPERATOR_TOKEN } = process.env;
    if (this.#key) await this.#call("DELETE", "/me", this.#key);
    for (const { id, tokens } of this.#tables) {
      const { status } = await this.#call<Game>("GET", `/games/${id}`);
      if (status === "waiting") await this.#call("DELETE", `/games/${id}/invite`, tokens[0]);
      if (status === "playing") await this.#call("POST", `/games/${id}/resign`, tokens[0]);
    }
    if (!OPERATOR_TOKEN) return "its games are over and unlisted; with OPERATOR_TOKEN they are removed";
    for (const { id } of this.#tables) await this.#call("DELETE", `/games/${id}`, OPERATOR_TOKEN);
  }
}

/** Each part, with what has probably gone wrong if it fails for no more telling reason. */
const PARTS: [name: string, method: keyof Visit, likelyCause: string][] = [
  ["The site answers", "health", "This is not the site's address, or D1 lacks its tables. Run npm run deploy again."],
  ["A game is played", "game", "The Durable Objects fail. Look for request_failed in the logs."],
  ["The socket brings a move", "socket", "Something between here and the site holds WebSocket messages back."],
  ["The computer makes a move", "computer", "A room's tasks do not run. Look for task_failed in the logs."],
  [
    "An alarm ends a game on time",
    "alarm",
    "Alarms do not ring, or the heartbeat is failing. Look for heartbeat_failed in the logs.",
  ],
  [
    "The player's list has the game",
    "list",
    "D1 takes no writes, or lacks a migration. Look for task_failed in the logs.",
  ],
  ["A picture is drawn", "picture", "The Worker cannot draw it, probably for lack of CPU time."],
  ["oEmbed gives a frame", "oembed", "The domain's route does not send /oembed to the Worker."],
  ["The widget's file is served", "widget", "The static files were not uploaded. Run npm run deploy again."],
  ["The backups can be read", "backups", "The KV namespace may be gone. Run npm run deploy again."],
  ["The check has cleaned up", "cleanUp", "Look for request_failed in the logs."],
];

/** Prints a line for each part, and says whether all work. */
export async function checkSite(site: string, { isNew = false } = {}): Promise<boolean> {
  const visit = new Visit(site);
  const isUp = (): Promise<boolean> =>
    visit.health().then(
      () => true,
      () => false,
    );
  for (const end = Date.now() + NEW_SITE_WAIT; isNew && Date.now() < end && !(await isUp()); ) await sleep(2000);
  let works = true;
  for (const [name, method, likelyCause] of PARTS) {
    try {
      const remark = await visit[method]();
      console.log(`${remark === NO_TOKEN ? "skipped" : "ok     "} ${name}${remark ? ` (${remark})` : ""}`);
    } catch (error) {
      console.log(`FAILED  ${name}: ${(error as Error).message}. ${(error as Failure).likelyCause ?? likelyCause}`);
      if (method === "health") return false;
      works = false;
    }
  }
  return works;
}
