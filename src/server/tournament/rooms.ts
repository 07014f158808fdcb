// Brings a group's rooms into line with its table: they are open, and whoever has gone has no game.

import { COLORS, type Color, START } from "../../engine/index.ts";
import type { Forfeit } from "../../game/ending.ts";
import type { Game } from "../../game/view.ts";
import { findGames } from "../db/games.ts";
import type { Env } from "../env.ts";
import type { Ending, NewGame, Owner } from "../objects/shapes.ts";
import type { Edit } from "../objects/store.ts";
import { peerPlayer, peerRoom } from "../peers.ts";
import { tokenFor } from "../player-key.ts";
import { tellEntrants } from "./news.ts";
import { noteGame } from "./results.ts";
import { nameIn } from "./roster.ts";
import type { Edition, Pairing, Reading, TournamentState, TournamentTask } from "./state.ts";
import { changeEdition, editionOf, isRolling, rosterOf } from "./state.ts";
import { rulesOf } from "./views.ts";

/** A query may have only this many parameters. */
const IDS_A_QUERY = 100;

async function ownerOf(env: Env, player: string | undefined): Promise<Owner | undefined> {
  const status = player ? await peerPlayer(env, player).account.status(player) : undefined;
  return status?.ended ? status.successor : status?.owner;
}

async function startRooms(env: Env, reading: Reading, edition: number, games: Pairing[]): Promise<void> {
  const { id, terms, editions, origin } = reading.state;
  const playing = rosterOf(reading).filter((entrant) =>
    games.some(({ white, black }) => [white, black].includes(entrant.id)),
  );
  const people = new Map(
    await Promise.all(
      playing.map(async (entrant) => [entrant.id, { entrant, owner: await ownerOf(env, entrant.player) }] as const),
    ),
  );
  function gameFor(game: Pairing): NewGame {
    function seat(color: Color): NewGame["seats"][Color] {
      const { entrant, owner } = people.get(game[color])!;
      return { name: nameIn(entrant, edition), bot: entrant.bot, token: tokenFor(owner, { id: game.id, color }) };
    }
    return {
      terms: {
        id: game.id,
        start: START,
        clock: editions[edition - 1]!.clock ?? terms.clock,
        quick: terms.quick,
        listed: false,
        rules: rulesOf(reading.state),
        tournament: { id, edition },
      },
      seats: { white: seat("white"), black: seat("black") },
      owners: { white: people.get(game.white)!.owner, black: people.get(game.black)!.owner },
      source: { kind: "tournament", id: String(edition), object: id },
      isUnannounced: !isRolling(reading),
      origin,
    };
  }
  await Promise.all(games.map((game) => peerRoom(env, game.id).start(gameFor(game))));
}

const endingIn = (id: string, game: Game | null): Ending => ({
  game: id,
  result: game?.result ?? null,
  haveBothMoved: (game?.ply ?? 0) >= 2,
  hasAnyMoved: game?.ply !== 0,
});

/** The side whose going ends a game, if any. If both have gone, it is the one who went first. */
function forfeitIn({ left, removed = [], totals }: Edition, game: Pairing): [Color, Forfeit] | undefined {
  const gone = (totals ? removed : left).find((id) => id === game.white || id === game.black);
  const color = COLORS.find((side) => game[side] === gone);
  return color && [color, totals ? "void" : removed.includes(gone!) ? "removed" : "left"];
}

export async function syncRooms(
  env: Env,
  reading: Reading,
  number: number,
  index: number,
): Promise<Edit<TournamentState, TournamentTask>> {
  const edition = editionOf(reading, number);
  const { games, toOpen, entrants } = edition.groups[index]!;
  const unfinished = games.filter(({ result }) => !result);
  const unopened = unfinished.filter(({ isOpening }) => toOpen || isOpening);
  // After a restore, the archive may know that a game was played.
  const archived = new Map<string, Game | null>();
  for (let first = 0; toOpen === "missing" && first < unopened.length; first += IDS_A_QUERY) {
    const ids = unopened.slice(first, first + IDS_A_QUERY).map(({ id }) => id);
    for (const [id, game] of await findGames(env.DB, ids)) archived.set(id, game);
  }
  await startRooms(
    env,
    reading,
    number,
    unopened.filter(({ id }) => !archived.has(id)),
  );
  const forfeited = await Promise.all(
    unfinished.map((game) => {
      const forfeit = forfeitIn(edition, game);
      return forfeit && peerRoom(env, game.id).forfeit(...forfeit);
    }),
  );
  return (tx) => {
    if (toOpen === "new") tellEntrants(tx, number, entrants, { event: "started" });
    changeEdition(tx, number, ({ groups }) => {
      const group = groups[index]!;
      if (toOpen) group.toOpen = undefined;
      for (const game of group.games) if (unopened.some(({ id }) => id === game.id)) game.isOpening = undefined;
    });
    const played = [...archived].map(([id, game]) => endingIn(id, game));
    for (const ending of [...played, ...forfeited]) if (ending) noteGame(tx, number, ending.game, ending);
  };
}
