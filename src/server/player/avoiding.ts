// Whom a player has muted or blocked. Their rooms keep a copy of the list, and apply it.

import { MAX_AVOIDED } from "../../game/limits.ts";
import type { SeatWithSecrets } from "../peers.ts";
import { type Avoided, isPerson, type Person, tidyAvoided } from "../people.ts";
import { refuse } from "../problem.ts";
import { reviewChallenges } from "./challenge-state.ts";
import { type PlayerTransaction, queueNow, syncRooms } from "./state.ts";

/** Someone whom the player has met in a game, under this name. */
export type Met = Person & Pick<Avoided, "game" | "name">;

export type AvoidingChange = Pick<Avoided, "muted" | "blocked"> & { hideName?: true };

function setAvoided(tx: PlayerTransaction, entries: Avoided[]): void {
  const { owner } = tx.state;
  const avoided = tidyAvoided(entries.filter(({ player }) => !isPerson(owner, player)));
  if (JSON.stringify(avoided) === JSON.stringify(owner.avoided ?? [])) return;
  if (owner.avoided?.some(({ blocked }) => blocked)) queueNow(tx, "wakeSeasons");
  syncRooms(tx, { avoided }, { canWait: true });
  reviewChallenges(tx);
}

export function avoid(tx: PlayerTransaction, met: Met, change: AvoidingChange): void {
  const { avoided = [] } = tx.state.owner;
  const theirs = avoided.filter(({ player }) => isPerson(met, player));
  const others = avoided.filter((entry) => !theirs.includes(entry));
  const [wasMuted, wasBlocked] = [theirs.find(({ muted }) => muted), theirs.find(({ blocked }) => blocked)];
  const { hideName, muted = hideName ?? !!wasMuted, blocked = !!wasBlocked } = change;
  if ((muted || blocked) && theirs.length === 0 && others.length >= MAX_AVOIDED)
    refuse("too_many_blocked", { count: MAX_AVOIDED });
  // `/api/me/blocked` knows a block by its game, so only another block moves it.
  const { game } = change.blocked ? met : (wasBlocked ?? met);
  const entry = { player: met.player, game, name: hideName ? "" : (wasMuted ?? met).name, muted, blocked };
  setAvoided(tx, [...others, entry]);
}

/** Blocks whoever faces this player at a game's `seats`. */
export function blockOpponent(tx: PlayerTransaction, seats: SeatWithSecrets[]): void {
  const isOwn = ({ owner }: SeatWithSecrets): boolean => owner?.player === tx.state.owner.player;
  const { game } = seats.find(isOwn) ?? refuse("not_found");
  const other = seats.find((seat) => !isOwn(seat));
  if (!other?.owner) refuse("no_player");
  avoid(tx, { ...other.owner, game: game.id, name: game.players[other.color]!.name }, { blocked: true });
}

export function unblockOpponent(tx: PlayerTransaction, game: string): void {
  const { avoided = [] } = tx.state.owner;
  setAvoided(
    tx,
    avoided.map((entry) => (entry.game === game ? { ...entry, blocked: false } : entry)),
  );
}
