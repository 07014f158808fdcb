// Keeps a challenge open, and a table for each game. It stores nothing: the site's list of its games is its memory.
import { EventEmitter, once } from "node:events";
import type { Challenge, ChallengeTerms, MyGame, MyGames, PlayerView } from "../api/index.ts";
import type { Level } from "../computer/index.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../game/limits.ts";
import { backoff, Refusal, type Site } from "./site.ts";
import { Table } from "./table.ts";

const TERMS: ChallengeTerms = {
  clock: { perMove: DAY / SECOND },
  color: "random",
  maxGames: 20,
  public: true,
  bot: true,
};

/** How often it looks at its games unasked. */
const LOOK_EVERY = { withSockets: HOUR, without: MINUTE };
/** A finished game is followed at least this long, for an offer of a rematch. */
const LINGER = HOUR;

export class Bot {
  readonly #site: Site;
  readonly #key: string;
  readonly #name: string;
  readonly #level: Level;
  readonly #tables = new Map<string, Table>();
  #challenge: string | undefined;

  constructor(site: Site, key: string, name: string, level: Level) {
    this.#site = site;
    this.#key = key;
    this.#name = name;
    this.#level = level;
  }

  #call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    return this.#site.call(method, path, this.#key, body);
  }

  /** Ends only with a `Refusal`: of the key, of the name, or by the operator. */
  async run(): Promise<never> {
    const bell = new EventEmitter();
    let hasRung = false;
    let playing: string[] = [];
    function ring(): void {
      hasRung = true;
      bell.emit("ring");
    }
    const invited = new Set<string>();
    function hear(message: { playing: string[]; invitation?: string }): void {
      playing = message.playing;
      if (message.invitation) invited.add(message.invitation);
      ring();
    }
    const socket = this.#site.listen("/api/me/live", hear, ring, this.#key);

    for (let lags = 0; ; ) {
      hasRung = false;
      const { games, invitations } = await this.#listGames();
      for (const { id } of invitations) invited.add(id);
      for (const id of invited) await this.#accept(id).then(() => invited.delete(id));
      await this.#sitAt(games, ring);
      await this.#keepChallenge();

      const sockets = [socket, ...[...this.#tables.values()].map((table) => table.socket)];
      const usual = sockets.every((each) => each.isOpen()) ? LOOK_EVERY.withSockets : LOOK_EVERY.without;
      // The list may be a moment behind the socket.
      const isBehind = playing.some((id) => !games.some((game) => game.id === id));
      lags = isBehind ? lags + 1 : 0;
      const timer = setTimeout(ring, isBehind ? Math.min(backoff(lags - 1), usual) : usual);
      if (!hasRung) await once(bell, "ring");
      clearTimeout(timer);
    }
  }

  /** Games in progress come first, so the pages after the first finished one are left unread. */
  async #listGames(cursor = ""): Promise<{ games: MyGame[]; invitations: Challenge[] }> {
    const path = `/api/me/games?limit=100&challenges=${!cursor}&cursor=${cursor}`;
    const { games, next, challenges } = await this.#call<MyGames>("GET", path);
    const rest = next && !games.at(-1)?.result ? (await this.#listGames(next)).games : [];
    return { games: [...games, ...rest], invitations: challenges?.received ?? [] };
  }

  /** The socket tells of each game as it begins. An invitation may have been withdrawn meanwhile. */
  async #accept(invitation: string): Promise<void> {
    await this.#call("POST", `/api/challenges/${invitation}/accept`, { name: this.#name, bot: true }).catch(
      ({ message }: Refusal) => console.error(`An invitation could not be accepted: ${message}`),
    );
  }

  async #sitAt(games: MyGame[], lost: () => void): Promise<void> {
    const isLive = ({ seat, offer, finishedAt }: MyGame): boolean =>
      !!seat && (!finishedAt || !!offer || Date.now() - Date.parse(finishedAt) < LINGER);
    const live = games.filter(isLive);
    for (const [id, table] of this.#tables) {
      if (live.some((game) => game.id === id)) continue;
      table.socket.stop();
      this.#tables.delete(id);
    }
    for (const game of live) {
      if (!this.#tables.has(game.id)) {
        this.#tables.set(game.id, new Table(this.#site, game, this.#level, lost));
        if (!game.result) console.log(`Playing ${this.#site.origin}/g/${game.id}`);
      }
      await this.#tables.get(game.id)!.catchUp(game);
    }
  }

  async #keepChallenge(): Promise<void> {
    const { name, challenges } = await this.#call<PlayerView>("GET", "/api/me");
    const last = challenges.findLast(({ bot }) => bot);
    // A takedown blanks the challenge's name, but the player still has it.
    if (last?.closedBecause === "operator" && name === this.#name) {
      throw new Refusal(
        "barred",
        "The site's operator removed this bot's challenge. It will not post another under this name.",
      );
    }
    if (name !== this.#name) await this.#call("PATCH", "/api/me", { name: this.#name });
    const open = challenges.find(({ bot, status }) => bot && status !== "closed");
    const { url } = open ?? (await this.#call<{ challenge: Challenge }>("POST", "/api/challenges", TERMS)).challenge;
    if (url !== this.#challenge) console.log(`Challenge open at ${url}`);
    this.#challenge = url;
  }
}
