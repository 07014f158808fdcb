import { formatPlayed } from "../engine/index.ts";
import { moverAt } from "./match.ts";
import { formatTally } from "./tally.ts";
import type { Game } from "./view.ts";

function nameTag(player: Game["players"]["white"]): string {
  if (player?.computer) return `Computer, level ${player.computer}`;
  return (player?.name || "?") + (player?.bot ? " (bot)" : "");
}

/** A comment for each move of a crowd's. It has every other move. */
const talliesIn = ({ crowd, start, moves }: Game): (string | undefined)[] =>
  moves.map((_, ply) => {
    const tally = moverAt({ start }, ply) === crowd?.color ? crowd.tallies?.[Math.floor(ply / 2)] : undefined;
    return tally && formatTally(tally);
  });

/** A game in Portable Gounki Notation. `site` is the address of its page, and `event` the name of its tournament. */
export function recordOf(game: Game, site: string, event = "Gounki by correspondence"): string {
  const tags = {
    Event: event,
    Site: site,
    Date: game.createdAt.slice(0, 10).replaceAll("-", "."),
    White: nameTag(game.players.white),
    Black: nameTag(game.players.black),
    ...(game.tournament && { Round: String(game.tournament.edition) }),
  };
  return formatPlayed({ tags, result: game.result }, game.start, game.moves, game.crowd && talliesIn(game));
}
