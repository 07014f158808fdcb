// Whom a player has muted or blocked. Their rooms keep a copy of the list, and apply it.

import { MAX_AVOIDED } from "../../game/limits.ts";
import type { SeatWithSecrets } from "../channels/reach.ts";
import { type Avoided, isPerson, type Person } from "../people.ts";
import { refuse } from "../problem.ts";
import { reviewChallenges } from "./challenges.ts";
import { type PlayerTransaction, reindexPlayer, tellRooms } from "./state.ts";

/** Someone whom the player has met in a game, under this name. */
export type Met = Person & Pick<Avoided, "game" | "name">;

export type AvoidingChange = Pick<Avoided, "muted" | "blocked">;

/** Keeps one entry for each player, and only for those who are muted or blocked. A later entry adds to an earlier. */
export function setAvoided(tx: PlayerTransaction, entries: Avoided[]): void {
  const { owner } = tx.state;
  const byPlayer = new Map<string, Avoided>();
  for (const entry of entries.filter(({ player }) => !isPerson(owner, player))) {
    const earlier = byPlayer.get(entry.player);
    const [muted, blocked] = [earlier?.muted || entry.muted, earlier?.blocked || entry.blocked];
    if (muted || blocked) byPlayer.set(entry.player, { ...entry, muted, blocked });
  }
  const avoided = [...byPlayer.values()];
  if (JSON.stringify(avoided) === JSON.stringify(owner.avoided ?? [])) return;
  tellRooms(tx, { avoided });
  reindexPlayer(tx);
  reviewChallenges(tx);
}

export function avoid(tx: PlayerTransaction, met: Met, change: AvoidingChange): void {
  const { avoided = [] } = tx.state.owner;
  const theirs = avoided.filter(({ player }) => isPerson(met, player));
  const others = avoided.filter((entry) => !theirs.includes(entry));
  const [wasMuted, wasBlocked] = [theirs.find(({ muted }) => muted), theirs.find(({ blocked }) => blocked)];
  const { muted = !!wasMuted, blocked = !!wasBlocked } = change;
  if ((muted || blocked) && theirs.length === 0 && others.length >= MAX_AVOIDED)
    refuse("too_many_blocked", { count: MAX_AVOIDED });
  // The released routes know a block by its game, so only another block moves it.
  const { game } = change.blocked ? met : (wasBlocked ?? met);
  const entry = { player: met.player, game, name: (wasMuted ?? met).name, muted, blocked };
  setAvoided(tx, [...others, entry]);
}

/** Blocks whoever faces this player at a game's `seats`. */
export function blockOpponent(tx: PlayerTransaction, seats: SeatWithSecrets[]): void {
  const isOwn = ({ player }: SeatWithSecrets): boolean => player === tx.state.owner.player;
  const { game } = seats.find(isOwn) ?? refuse("not_found");
  const other = seats.find((seat) => !isOwn(seat));
  if (!other?.player) refuse("no_player");
  const { player, formerIds, color } = other;
  avoid(tx, { player, formerIds, game: game.id, name: game.players[color]!.name }, { blocked: true });
}

export function unblockOpponent(tx: PlayerTransaction, game: string): void {
  const { avoided = [] } = tx.state.owner;
  setAvoided(
    tx,
    avoided.map((entry) => (entry.game === game ? { ...entry, blocked: false } : entry)),
  );
}
