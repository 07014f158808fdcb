// Decides whether a notice goes out. Both functions are asked when a notice is queued, and again just before it is sent.

import { type Avoidance, gameAsSeen, isMuted } from "../../game/avoidance.ts";
import { HOUR } from "../../game/limits.ts";
import { turnKey } from "../../game/match.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { isTurnOf } from "../../game/view.ts";
import type { GameNotice, Notice } from "./notices.ts";
import { isTest } from "./notices.ts";

export interface Wishes {
  /**
   * - `everything`: each event but the opponent's reminders, as a program wants.
   * - `news`: what a person in that seat wants to know.
   * - `turns`: the same, without messages that come alone.
   * - `digest`: only what cannot wait until `digestDue`.
   */
  hears: "everything" | "news" | "turns" | "digest" | "reminders" | "nothing";
  digestDue?: number;
  mutedGames?: string[];
}

/** The least time that a digest must leave for a move. */
const TIME_TO_MOVE = 6 * HOUR;

export const passesTurn = ({ type }: GameEvent): boolean => type === "game.moved" || type === "game.takeback";

export const isTurnOver = (turn: string, game: Game): boolean => !!game.result || turn !== turnKey(game);

function isNews({ event, color }: GameNotice): boolean {
  if ("by" in event && event.by === color) return false;
  if (event.type === "game.offer") return event.action === "offered";
  if (event.type === "game.reminder") return event.to === color;
  // Those who play a quick game are at the board.
  if (event.game.quick && passesTurn(event)) return false;
  // A rematch is announced by its own game.
  return passesTurn(event) ? isTurnOf(event.game, color) : event.type !== "game.rematch";
}

/** Whether someone who reads only the digest that is due at `due` could lose on time without this notice. */
function cannotWait({ event, color }: GameNotice, due: number): boolean {
  if (!isTurnOf(event.game, color)) return false;
  if (event.type === "game.reminder") return event.reminder === "final";
  const { deadline } = event.game;
  return (passesTurn(event) || event.type === "game.joined") && !!deadline && Date.parse(deadline) < due + TIME_TO_MOVE;
}

function isWanted(notice: GameNotice, { hears, digestDue = 0 }: Wishes): boolean {
  const { type } = notice.event;
  if (!isNews(notice)) return hears === "everything" && type !== "game.reminder";
  if (hears === "turns") return type !== "game.message";
  if (hears === "reminders") return type === "game.reminder";
  return hears !== "digest" || cannotWait(notice, digestDue);
}

/** Whether a notice would mislead, now that the game stands as it does. A program wants the whole history. */
function isOutdated({ event, color }: GameNotice, { hears }: Wishes, now: Game): boolean {
  const hasTurnEnded = isTurnOver(turnKey(event.game), now);
  if (event.type === "game.reminder") return hasTurnEnded || !!now.pausedUntil[color];
  if (hears === "everything") return false;
  return event.type === "game.offer" ? event.offer.id !== now.offer?.id : passesTurn(event) && hasTurnEnded;
}

/**
 * The notice as it may go to someone with these wishes, or nothing. `now` is its game as that stands, if the notice
 * has been waiting.
 */
export function whatToSend(notice: Notice, wishes: Wishes, now?: Game): Notice | undefined {
  if (wishes.hears === "nothing") return undefined;
  if (notice.kind !== "event") return notice.onlyForPrograms && wishes.hears !== "everything" ? undefined : notice;
  if (isTest(notice)) return notice;
  if (wishes.mutedGames?.includes(notice.event.game.id) || !isWanted(notice, wishes)) return undefined;
  return now && isOutdated(notice, wishes, now) ? undefined : notice;
}

/** An event as it reaches someone who may have muted or blocked their opponent, or nothing. */
export function asHeard(notice: GameNotice, avoidance: Avoidance = {}): GameNotice | undefined {
  const { event, color } = notice;
  const isTheirs = "by" in event && event.by !== color;
  if (isTheirs && avoidance.blocked && event.type === "game.offer" && event.offer.kind === "rematch") return undefined;
  const isSilenced = isTheirs && isMuted(avoidance) && "message" in event;
  if (isSilenced && event.type !== "game.moved") return undefined;
  const game = gameAsSeen(event.game, color, avoidance);
  return { ...notice, event: { ...event, game, ...(isSilenced && { message: undefined }) } as GameEvent };
}
