import type { Game, MyGame } from "../api/index.ts";
import type { Level } from "../computer/index.ts";
import { decide } from "./play.ts";
import { type Listener, Refusal, type Site } from "./site.ts";

/** The game moved on while the request was on its way. */
const OVERTAKEN = ["stale", "game_over", "not_your_turn", "offer_gone"];

/** The bot's seat in one game. */
export class Table {
  readonly socket: Listener;
  readonly #site: Site;
  readonly #level: Level;
  #seat: MyGame;
  #version = -1;

  constructor(site: Site, seat: MyGame, level: Level, lost: () => void) {
    this.#site = site;
    this.#seat = seat;
    this.#level = level;
    this.socket = site.listen<{ game: Game }>(`/api/games/${seat.id}/live`, ({ game }) => this.#see(game), lost);
  }

  /** Takes the game as the list shows it, in case the socket has missed something. */
  async catchUp(seat: MyGame): Promise<void> {
    this.#seat = seat;
    const isWanted = seat.yourTurn || (seat.offer && seat.offer.by !== seat.color);
    if (!isWanted || seat.version <= this.#version) return;
    await this.#site.call<Game>("GET", `/api/games/${seat.id}`).then((game) => this.#see(game), this.#refused);
  }

  #see(game: Game): void {
    if (game.version <= this.#version) return;
    this.#version = game.version;
    const action = decide(game, this.#seat.color, this.#level);
    if (!action) return;
    this.#site
      .call<Game>("POST", `/api/games/${game.id}${action.path}`, this.#seat.seat?.token, action.body)
      .then((next) => this.#see(next), this.#refused);
  }

  readonly #refused = (error: unknown): void => {
    if (!(error instanceof Refusal)) throw error;
    // The next look at the list tries again.
    this.#version = -1;
    if (!OVERTAKEN.includes(error.code)) console.error(`Game ${this.#seat.id}: ${error.message}`);
  };
}
