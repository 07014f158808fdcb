import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Created, Game, Joined, MyGame, MyGames, PlayerLink } from "../../src/api/index.ts";
import { eventually } from "../eventually.ts";

const WAKE_EVERY = 400;

export interface Table {
  id: string;
  tokens: string[];
}

/** A client that repeats a request, with the same key, until it is answered. */
export class Players {
  origin = "";
  retries = 0;
  /** Retries wait for this, so that they do not take the processor from a server that is starting. */
  restart: Promise<void> | undefined;
  /** How many moves have been acknowledged. */
  moves = 0;
  readonly tables: Table[] = [];
  /** White's and Black's, in every game. */
  keys: string[] = [];

  send(
    method: string,
    path: string,
    body?: object,
    token = "",
    idempotencyKey = randomUUID(),
  ): Promise<{ status: number; text: string }> {
    const headers = { ...(token && { authorization: `Bearer ${token}` }), "idempotency-key": idempotencyKey };
    return eventually(`${method} ${path}`, async () => {
      await this.restart;
      const answer = await fetch(`${this.origin}/api${path}`, { method, headers, body: JSON.stringify(body) })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      if (!answer) this.retries++;
      return answer;
    });
  }

  /** Any refusal is a fault. */
  async call<Answer>(method: string, path: string, body?: object, token = ""): Promise<Answer> {
    const { status, text } = await this.send(method, path, body, token);
    assert.ok(status < 300, `${method} ${path}: ${text}`);
    return JSON.parse(text);
  }

  /** The same, for a route that needs D1, and so may fail while that is down. */
  async callWhenUp<Answer>(method: string, path: string, body?: object, token = ""): Promise<Answer> {
    const idempotencyKey = randomUUID();
    const { status, text } = await eventually(`${method} ${path}`, async () => {
      const answer = await this.send(method, path, body, token, idempotencyKey);
      return answer.status < 500 ? answer : undefined;
    });
    assert.ok(status < 300, `${method} ${path}: ${text}`);
    return JSON.parse(text);
  }

  /** Makes the two players. Black hears of all their games by one webhook. */
  async enrol(url: string): Promise<void> {
    for (const name of ["Ada", "Ben"]) this.keys.push((await this.call<PlayerLink>("POST", "/players", { name })).key);
    await this.call("PUT", "/me/webhook", { url }, this.keys[1]);
  }

  async list(key: string, cursor?: string): Promise<MyGame[]> {
    const path = `/me/games${cursor ? `?cursor=${cursor}` : ""}`;
    const { games, next } = await this.call<MyGames>("GET", path, undefined, key);
    return [...games, ...(next ? await this.list(key, next) : [])];
  }

  /** A listed game whose White hears of everything by webhook, and by mail too if `email` is given. */
  async open(url: string, clock: object, email?: object): Promise<Table> {
    const terms = { color: "white", listed: true, clock };
    const { game, seat, invite } = await this.call<Created>("POST", "/games", terms, this.keys[0]);
    await this.call("PUT", `/games/${game.id}/webhook`, { url }, seat.token);
    if (email) await this.call("PUT", `/games/${game.id}/email`, email, seat.token);
    const joined = await this.call<Joined>("POST", `/games/${game.id}/join`, { invite: invite!.token }, this.keys[1]);
    const table = { id: game.id, tokens: [seat.token, joined.seat.token] };
    this.tables.push(table);
    return table;
  }

  /** Every answer must hold exactly the moves acknowledged so far. Each move waits until it `mayPlay`. */
  async play({ id, tokens }: Table, moves: string[], mayPlay = (_ply: number): boolean => true): Promise<void> {
    for (const [ply, move] of moves.entries()) {
      await eventually(`the events of ${id} to catch up`, async () => {
        if (mayPlay(ply)) return true;
        // The server seldom lives until a room's alarm, so a room that nobody asks gets almost no time to work.
        await this.call("GET", `/games/${id}/seat`, undefined, tokens[0]);
        return sleep(WAKE_EVERY, false);
      });
      const game = await this.call<Game>("POST", `/games/${id}/moves`, { move, ply }, tokens[ply % 2]);
      assert.deepEqual(game.moves, moves.slice(0, ply + 1));
      this.moves++;
    }
  }
}
