import { formatPlayed } from "../engine/index.ts";
import type { Game } from "./view.ts";

/** A game in Portable Gounki Notation. `site` is the address of its page. */
export function recordOf(game: Game, site: string): string {
  const tags = {
    Event: "Gounki by correspondence",
    Site: site,
    Date: game.createdAt.slice(0, 10).replaceAll("-", "."),
    White: game.players.white?.name || "?",
    Black: game.players.black?.name || "?",
  };
  return formatPlayed({ tags, result: game.result }, game.start, game.moves);
}
