// Brings a table into line with what a room says of its game.

import { COLORS } from "../../engine/index.ts";
import { ABORTED } from "../../game/ending.ts";
import type { Ending } from "../objects/shapes.ts";
import { reviewStatus } from "./editions.ts";
import { tellChat, tellEntrants } from "./news.ts";
import { countEarlierEditions, rateGame } from "./ratings.ts";
import { addToRows, noteEnd } from "./rolling.ts";
import { type Edition, editionAt, editionOf, type Pairing, pairSoon, type TournamentTransaction } from "./state.ts";
import { entrantsOf } from "./views.ts";

function count(tx: TournamentTransaction, edition: Edition, game: Pairing, sign: 1 | -1): void {
  rateGame(tx, game, sign);
  if (edition.totals) addToRows(edition, game, sign);
}

/** Whoever did not come to a quick game, or lost a slow one on time, is paired no more until they ask. */
function restAbsent(tx: TournamentTransaction, number: number, edition: Edition, game: Pairing, ending: Ending): void {
  const { quick } = tx.state.terms;
  const colors = quick ? (game.result?.removed ? [] : ending.absent) : COLORS.filter((color) => color === ending.late);
  const ids = (colors ?? [])
    .map((color) => game[color])
    .filter((id) => !edition.resting?.[id] && !edition.left.includes(id));
  for (const id of ids) edition.resting = { ...edition.resting, [id]: quick ? "absent" : "time" };
  if (!quick && !tx.state.editions[number - 1]!.isClosed) tellEntrants(tx, number, ids, { event: "rested" });
}

function announce(tx: TournamentTransaction, number: number, { id, white, black, result, ...game }: Pairing): void {
  tellChat(tx, number, () => {
    const entrants = entrantsOf(tx, number);
    const named = (entrant: string) => entrants.find((one) => one.id === entrant)!;
    return {
      event: "result",
      game: { id, white: named(white), black: named(black), result: result!, void: game.void },
    };
  });
}

/** With no `ending`, the game is still being played. */
export function noteGame(tx: TournamentTransaction, number: number, id: string, ending?: Ending): void {
  countEarlierEditions(tx);
  const edition = editionOf(tx, number);
  const group = edition.groups.findIndex(({ games }) => games.some((game) => game.id === id));
  const game = edition.groups[group]?.games.find((other) => other.id === id);
  if (!game) return;
  // A game that is taken down keeps a result that it had.
  const result = ending ? (ending.result ?? game.result ?? ABORTED) : null;
  const sides = [game.white, game.black];
  // A restored game may be that of someone who has left since.
  if (!result && sides.some((entrant) => edition.left.includes(entrant)))
    tx.outbox.add({ kind: "syncRooms", edition: number, group });
  if (JSON.stringify(result) === JSON.stringify(game.result)) return;

  count(tx, edition, game, -1);
  const isRated = ending?.result ? ending.haveBothMoved : undefined;
  Object.assign(game, {
    result,
    isRated,
    isUnplayed: ending?.hasAnyMoved === false || undefined,
    isOpening: undefined,
  });
  if (edition.totals) {
    const hasRemoved = sides.some((entrant) => edition.removed?.includes(entrant));
    game.void = hasRemoved || (!!result && (!isRated || result.reason === "aborted")) || undefined;
  }
  count(tx, edition, game, 1);
  if (edition.totals && ending) {
    restAbsent(tx, number, edition, game, ending);
    noteEnd(tx, number, edition, game);
  }
  tx.documents.write(editionAt(number), edition);
  if (result) announce(tx, number, game);
  pairSoon(tx);
  reviewStatus(tx, number);
}
