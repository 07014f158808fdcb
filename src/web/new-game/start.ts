// What each choice of the sheet "New game" does.

import type { BodyOf } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Clock } from "../../game/match.ts";
import { api, unanswered } from "../data/api.ts";
import { playerKey } from "../data/identity.ts";
import { currentName, playerNamed } from "../data/name.ts";
import { noteNewSeat, takeNewSeat } from "../data/new-seat.ts";
import { withKey } from "../data/player.ts";
import { leaveFor } from "../ui/address.ts";

/** The terms that a player chooses, from their own side. */
export interface Terms {
  clock: Clock | null;
  quick?: true;
  color: Color | "random";
  odds?: number;
}

/** `renamed` says that the name was changed in the form, and so is the player's from now on. */
export async function createGame(body: BodyOf<"POST /api/games">, renamed = false): Promise<void> {
  const { path } = await takeNewSeat({
    name: body.name ?? "",
    renamed,
    repeats: !!unanswered("POST /api/games", {}),
    send: (asPlayer) => api("POST /api/games", { ...asPlayer, body }),
  });
  await leaveFor(path);
}

export const invite = (opponent: string, terms: Terms): Promise<unknown> =>
  withKey(playerKey() ?? "", (asPlayer) => api("POST /api/challenges", { ...asPlayer, body: { opponent, ...terms } }));

/** Leads to a new game, or to the page on which the player waits for one. */
export async function findOpponent(): Promise<void> {
  const found = await withKey(await playerNamed(currentName()), (asPlayer) => api("POST /api/me/find", asPlayer));
  await leaveFor("challenge" in found ? `/c/${found.challenge.id}` : noteNewSeat(found));
}
