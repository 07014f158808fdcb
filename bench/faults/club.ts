import assert from "node:assert/strict";
import type { MyGame, PlayerLink, Tournament } from "../../src/api/index.ts";
import { MAX_EDITIONS } from "../../src/game/limits.ts";
import { eventually } from "../eventually.ts";
import type { Players } from "./players.ts";

const ENTRANTS = 4;

/** Four players enter edition after edition. It starts as it fills, one of them leaves, and the rest resign as Black once White has moved. */
export class Club {
  readonly #players: Players;
  readonly #keys: string[];
  #path = "";
  #edition = MAX_EDITIONS;
  editions = 0;
  /** The games of every table. */
  readonly games: string[] = [];

  private constructor(players: Players, keys: string[]) {
    this.#players = players;
    this.#keys = keys;
  }

  static async found(players: Players): Promise<Club> {
    const made = Array.from({ length: ENTRANTS }, () =>
      players.call<PlayerLink>("POST", "/players", { name: "Member" }),
    );
    return new Club(
      players,
      (await Promise.all(made)).map(({ key }) => key),
    );
  }

  async #open(): Promise<void> {
    const terms = { name: "Club", clock: { perMove: 3600 }, maxEntrants: ENTRANTS };
    const [path, body] = this.#edition < MAX_EDITIONS ? [`${this.#path}/editions`] : ["/tournaments", terms];
    const { tournament } = await this.#players.callWhenUp<{ tournament: Tournament }>(
      "POST",
      path,
      body,
      this.#keys[0],
    );
    this.#path = `/tournaments/${tournament.id}`;
    this.#edition = tournament.edition;
  }

  async edition(): Promise<void> {
    const call = this.#players.callWhenUp.bind(this.#players);
    await this.#open();
    const entries = await Promise.all(
      this.#keys.map((key) => call<{ entrant: { id: string } }>("POST", `${this.#path}/entrants`, {}, key)),
    );
    const entrants = entries.map(({ entrant }) => entrant.id);
    const leaver = entrants[0]!;
    await call("DELETE", `${this.#path}/entrants/${leaver}`, undefined, this.#keys[0]);
    const { groups } = await eventually("the end of an edition", async () => {
      for (const key of this.#keys.slice(1)) {
        const { games } = await call<{ games: MyGame[] }>("GET", "/me/games?status=playing", undefined, key);
        const table = (await call<Tournament>("GET", this.#path)).groups[0]!.games;
        const isToResign = ({ id, color }: MyGame): boolean =>
          color === "black" && table.some((game) => game.id === id && game.white !== leaver);
        for (const { id, seat } of games.filter(isToResign)) {
          const white = table.find((game) => game.id === id)!.white;
          await call("POST", `/games/${id}/moves`, { move: "b2-b3", ply: 0 }, this.#keys[entrants.indexOf(white)]);
          await call("POST", `/games/${id}/resign`, undefined, seat!.token);
        }
      }
      const tournament = await call<Tournament>("GET", this.#path);
      return tournament.status === "finished" ? tournament : undefined;
    });
    // The early leaver's games are void.
    assert.deepEqual(
      groups[0]!.standings.map(({ points }) => points),
      [2, 2, 2, 0],
    );
    this.games.push(...groups[0]!.games.map(({ id }) => id));
    this.editions++;
  }

  /** The players must end with exactly the games of the tables, so none was opened twice. */
  async check(): Promise<void> {
    const listed = await Promise.all(this.#keys.map((key) => this.#players.list(key)));
    assert.deepEqual(
      listed
        .flat()
        .map(({ id }) => id)
        .sort(),
      [...this.games, ...this.games].sort(),
    );
  }
}
