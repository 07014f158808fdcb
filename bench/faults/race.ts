import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Challenge, Joined, PlayerLink } from "../../src/api/index.ts";
import { eventually } from "../eventually.ts";
import type { Players } from "./players.ts";

const PLACES = 3;
const TAKERS = 12;

/** Takers race for the places of one challenge, round after round. */
export class Race {
  readonly #players: Players;
  readonly #key: string;
  readonly #path: string;
  /** Every game that a taker was given. */
  readonly games: string[] = [];

  private constructor(players: Players, key: string, id: string) {
    this.#players = players;
    this.#key = key;
    this.#path = `/challenges/${id}`;
  }

  static async post(players: Players): Promise<Race> {
    const { key } = await players.call<PlayerLink>("POST", "/players", { name: "Cléo" });
    const terms = { clock: { perMove: 3600 }, maxGames: PLACES, public: true };
    const { challenge } = await players.call<{ challenge: Challenge }>("POST", "/challenges", terms, key);
    return new Race(players, key, challenge.id);
  }

  async #take(): Promise<Joined[]> {
    const { status, text } = await this.#players.send("POST", `${this.#path}/accept`, {});
    if (status === 201) return [JSON.parse(text)];
    assert.match(text, /"challenge_full"/);
    return [];
  }

  /** Fills every place, finds no further one, and aborts the games. A place never freed stops the next round. */
  async round(): Promise<void> {
    const seated: Joined[] = [];
    await eventually("every place of the challenge", async () => {
      seated.push(...(await Promise.all(Array.from({ length: TAKERS }, () => this.#take()))).flat());
      if (seated.length < PLACES) await sleep(250);
      return seated.length >= PLACES;
    });
    seated.push(...(await this.#take()));
    assert.equal(seated.length, PLACES);
    for (const { game, seat } of seated) {
      this.games.push(game.id);
      await this.#players.call("POST", `/games/${game.id}/abort`, undefined, seat.token);
    }
  }

  /** The challenge must end empty and listed, and its owner with exactly the games that takers were given. */
  async check(): Promise<void> {
    await eventually("the empty challenge in the list", async () => {
      const { challenges } = await this.#players.call<{ challenges: Challenge[] }>("GET", "/challenges");
      return challenges[0]?.games === 0;
    });
    const owned = await eventually("the games of the challenge's owner", async () => {
      const games = await this.#players.list(this.#key);
      return games.length >= this.games.length && games.every(({ result }) => result) ? games : undefined;
    });
    assert.deepEqual(owned.map(({ id }) => id).sort(), this.games.toSorted());
  }
}
