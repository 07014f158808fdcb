import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import type { Game, MyGame } from "../../src/api/index.ts";
import { COLORS } from "../../src/engine/index.ts";
import { summaryOf } from "../../src/game/summary.ts";
import { eventually } from "../eventually.ts";
import type { Players } from "./players.ts";

const byId = (a: { id: string }, b: { id: string }): number => a.id.localeCompare(b.id);

/** Each player's list must come to hold each of their games once, as its room has it, with the seat's token. */
export async function checkLists(players: Players): Promise<void> {
  const tables = players.tables.toSorted(byId);
  const games = await Promise.all(tables.map(({ id }) => players.call<Game>("GET", `/games/${id}`)));
  for (const [side, color] of COLORS.entries()) {
    const expected = games.map((game, index) => ({
      ...summaryOf(game),
      color,
      yourTurn: !game.result && game.turn === color,
      lost: false,
      token: tables[index]!.tokens[side],
    }));
    const shown = ({ seat, opponent: _, score: __, unread: ___, ...game }: MyGame): object => ({
      ...game,
      token: seat?.token,
    });
    const list = async (): Promise<object[]> => (await players.list(players.keys[side]!)).sort(byId).map(shown);
    await eventually(`${color}'s list`, async () => isDeepStrictEqual(await list(), expected)).catch(async () =>
      assert.deepEqual(await list(), expected),
    );
  }
}
