// The last known list of this browser's games. The game page loads this file at once, so it stays small.
import type { Game } from "../../api/index.ts";
import { type Color, opponent } from "../../engine/index.ts";
import { summaryOf } from "../../game/summary.ts";
import { isTurnOf } from "../../game/view.ts";
import { load, save } from "./storage.ts";
import type { KnownGame, KnownList } from "./stored-shapes.ts";

/** Where storage is refused or full, the list lasts as long as the page. */
let unsaved: KnownList | undefined;

export const storedList = (): KnownList => unsaved ?? load("list") ?? { games: [] };

export const waitsForMe = ({ game, color, lost }: KnownGame): boolean =>
  !lost && (isTurnOf(game, color) || game.offer?.by === opponent(color));

export function keepList(list: KnownList): void {
  // A device that was just forgotten stays clean.
  const isBlank = list.games.length === 0 && !list.readAt && !list.gone?.length;
  unsaved = save("list", isBlank ? undefined : list) ? undefined : list;
  // Only an installed app has a badge.
  navigator.setAppBadge?.(list.games.filter(waitsForMe).length).catch(() => undefined);
}

/** Takes note of a game as its seat has just seen it, which may be newer than the server's list. */
export function noteGame(game: Game, color: Color, lost = false): void {
  const list = storedList();
  const old = list.games.find((known) => known.game.id === game.id && known.color === color);
  if (old && old.game.version > game.version) return;
  const noted = { ...old, game: summaryOf(game), color, lost, seenAt: Date.now() };
  const games = [...list.games.filter((known) => known !== old), noted];
  keepList({ ...list, games, gone: list.gone?.filter((id) => id !== game.id) });
}
