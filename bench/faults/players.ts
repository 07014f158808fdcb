import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Created, Game, Joined } from "../../src/api/index.ts";

const PATIENCE = 90_000;

/** Waits for something that must happen. */
export async function eventually<Value>(what: string, look: () => Promise<Value> | Value): Promise<NonNullable<Value>> {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A client that repeats a request, with the same key, until it is answered. Any refusal is a fault. */
export class Players {
  origin = "";
  retries = 0;

  async call<Answer>(method: string, path: string, body?: object, token = ""): Promise<Answer> {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": randomUUID() };
    const { status, text } = await eventually(`${method} ${path}`, async () => {
      const answer = await fetch(`${this.origin}/api${path}`, { method, headers, body: JSON.stringify(body) })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      if (!answer) this.retries++;
      return answer;
    });
    assert.ok(status < 300, `${method} ${path}: ${text}`);
    return JSON.parse(text);
  }

  /** A listed game whose White hears of everything by webhook, and by mail too if `email` is given. */
  async open(url: string, clock: object, email?: object): Promise<{ id: string; tokens: string[] }> {
    const { game, seat, invite } = await this.call<Created>("POST", "/games", { color: "white", listed: true, clock });
    await this.call("PUT", `/games/${game.id}/webhook`, { url }, seat.token);
    if (email) await this.call("PUT", `/games/${game.id}/email`, email, seat.token);
    const joined = await this.call<Joined>("POST", `/games/${game.id}/join`, { invite: invite.token });
    return { id: game.id, tokens: [seat.token, joined.seat.token] };
  }

  /** Every answer must hold exactly the moves acknowledged so far. */
  async play({ id, tokens }: { id: string; tokens: string[] }, moves: string[]): Promise<void> {
    for (const [ply, move] of moves.entries()) {
      const game = await this.call<Game>("POST", `/games/${id}/moves`, { move, ply }, tokens[ply % 2]);
      assert.deepEqual(game.moves, moves.slice(0, ply + 1));
    }
  }
}
