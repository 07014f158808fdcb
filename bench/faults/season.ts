import assert from "node:assert/strict";
import type { PlayerLink, Tournament } from "../../src/api/index.ts";
import { GAMES_AT_ONCE } from "../../src/game/limits.ts";
import { eventually } from "../eventually.ts";
import type { Players } from "./players.ts";

const MEMBERS = 5;

type TableGame = Tournament["groups"][number]["games"][number];

/** Five members play a season one game after another, and take turns to rest. */
export class Season {
  readonly #players: Players;
  readonly #path: string;
  readonly #organiser: string;
  /** Each member's key, by their id as an entrant. */
  readonly #keys = new Map<string, string>();
  /** The games that have been played, each with its winner. */
  readonly games: { id: string; winner: string }[] = [];

  private constructor(players: Players, id: string, organiser: string) {
    this.#players = players;
    this.#path = `/tournaments/${id}`;
    this.#organiser = organiser;
  }

  static async start(players: Players): Promise<Season> {
    const newKey = async (): Promise<string> => (await players.call<PlayerLink>("POST", "/players", {})).key;
    const organiser = await newKey();
    const terms = { name: "Season", format: "rolling", clock: { perMove: 86_400 } };
    const { tournament } = await players.call<{ tournament: Tournament }>("POST", "/tournaments", terms, organiser);
    const season = new Season(players, tournament.id, organiser);
    while (season.#keys.size < MEMBERS) {
      const key = await newKey();
      const { entrant } = await players.call<{ entrant: { id: string } }>("POST", `${season.#path}/entrants`, {}, key);
      season.#keys.set(entrant.id, key);
    }
    await season.#organise("POST", "/start");
    return season;
  }

  #organise(method: string, path = ""): Promise<Tournament> {
    return this.#players.callWhenUp(method, this.#path + path, undefined, this.#organiser);
  }

  async #unplayed(): Promise<TableGame[]> {
    const going = (await this.#organise("GET")).groups[0]!.games.filter(({ result }) => !result);
    for (const member of this.#keys.keys()) {
      const own = going.filter(({ white, black }) => white === member || black === member);
      assert.ok(own.length <= GAMES_AT_ONCE.usual, "A member has too many games at once");
    }
    return going.filter(({ id }) => !this.games.some((game) => game.id === id));
  }

  async #play({ id, white, black }: TableGame): Promise<void> {
    await eventually(
      "a paired game's room",
      async () => (await this.#players.send("GET", `/games/${id}`)).status < 300,
    );
    await this.#players.call("POST", `/games/${id}/moves`, { move: "b2-b3", ply: 0 }, this.#keys.get(white));
    await this.#players.call("POST", `/games/${id}/moves`, { move: "c7-c6", ply: 1 }, this.#keys.get(black));
    await this.#players.call("POST", `/games/${id}/resign`, undefined, this.#keys.get(white));
    this.games.push({ id, winner: black });
  }

  async playGame(): Promise<void> {
    const rest = `/entrants/${[...this.#keys.keys()][this.games.length % MEMBERS]}/rest`;
    const game = await eventually("a season's next game", async () => (await this.#unplayed())[0]);
    await this.#organise("PUT", rest);
    await this.#play(game);
    await this.#organise("DELETE", rest);
  }

  /** Finishes it. Every game must have counted once, and the members must have no others. */
  async check(): Promise<void> {
    await this.#organise("POST", "/finish");
    for (const game of await this.#unplayed()) await this.#play(game);
    const { groups } = await eventually("the end of the season", async () => {
      const tournament = await this.#organise("GET");
      return tournament.status === "finished" ? tournament : undefined;
    });
    for (const { entrant, points } of groups[0]!.standings) {
      assert.equal(points, this.games.filter(({ winner }) => winner === entrant).length);
    }
    // A game that was played while D1 was down is listed only once its room has tried again.
    const listed = await eventually("the season's games in the lists", async () => {
      const found = (await Promise.all([...this.#keys.values()].map((key) => this.#players.list(key)))).flat();
      return found.length >= 2 * this.games.length ? found : undefined;
    });
    const ids = (games: { id: string }[]): string[] => games.map(({ id }) => id).sort();
    assert.deepEqual(ids(listed), ids([...this.games, ...this.games]));
  }
}
