import type { Color } from "../engine/index.ts";
import type { Rules } from "./match.ts";
import { isPlaying, type Match, type Offer, type Seat, type SeatNews } from "./match.ts";
import { refuse } from "./problem.ts";
import { type Game, viewOf } from "./view.ts";

export type EventFacts =
  | { type: "game.joined"; by: Color | null }
  | { type: "game.moved"; by: Color; move: string; conditional: boolean; message?: string }
  | { type: "game.offer"; by: Color; offer: Offer; action: "offered" | "declined" | "withdrawn" }
  | { type: "game.takeback"; by: Color; plies: number }
  | { type: "game.rematch"; rematch: string }
  | { type: "game.reminder"; to: Color; reminder: "half" | "final" | "nudge" }
  | { type: "game.message"; by: Color; message: string }
  | { type: "game.finished" }
  | { type: "game.test" };

/** `game` is the game as it stood just after. */
export type GameEvent = EventFacts & { at: number; game: Game };

/**
 * One change in the making. Rules assign to its own copy of the match and of its seats, and replace
 * whatever lies deeper, so the match that it started from never changes.
 */
export class Step {
  readonly match: Match;
  readonly now: number;
  readonly events: GameEvent[] = [];
  changed = false;

  constructor(match: Match, now: number) {
    const { white, black } = match.seats;
    this.match = { ...match, seats: { white: white && { ...white }, black: black && { ...black } } };
    this.now = now;
  }

  seat(color: Color): Seat {
    return this.match.seats[color]!;
  }

  /** Adds to what a seat is told when its player next looks. */
  tell(color: Color, news: SeatNews): void {
    const seat = this.seat(color);
    seat.news = { ...seat.news, ...news };
  }

  /** Records a change that everyone can see. */
  publish(...events: EventFacts[]): void {
    this.match.version++;
    this.keep(...events);
  }

  /** Records a private change. */
  keep(...events: EventFacts[]): void {
    this.changed = true;
    for (const facts of events) this.events.push({ ...facts, at: this.now, game: viewOf(this.match) });
  }

  requireAllowed(rule: keyof Rules): void {
    if (!this.match.rules[rule]) refuse("not_allowed");
  }

  requireUnfinished(): void {
    if (this.match.result) refuse("game_over");
  }

  requirePlaying(): void {
    this.requireUnfinished();
    if (!isPlaying(this.match)) refuse("not_started");
  }

  requireCurrent(seen: { ply: number; takebacks: number }): void {
    this.requireUnfinished();
    if (seen.ply !== this.match.moves.length || seen.takebacks !== this.match.takebacks) refuse("stale");
  }
}
