// Decides whether a notification goes out. Both functions are asked when a notification is queued, and again just before it is sent.

import { type Avoidance, gameAsSeen, isMuted } from "../../game/avoidance.ts";
import { HOUR } from "../../game/limits.ts";
import { turnKey } from "../../game/match.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { isTurnOf, votingIn } from "../../game/view.ts";
import type { GameNotification, Notification } from "./notifications.ts";
import { isTest } from "./notifications.ts";

export interface Preferences {
  /**
   * - `everything`: each event but the opponent's reminders, as a program wants.
   * - `news`: what a person in that seat wants to know.
   * - `turns`: the same, without messages that come alone.
   * - `digest`: only what cannot wait until `digestDue`.
   */
  hears: "everything" | "news" | "turns" | "digest" | "reminders" | "nothing";
  /** Others read along, as in a chat. So it also hears of the seat's own move, if a crowd is to vote on the reply. */
  isShared?: boolean;
  digestDue?: number;
  silencedGames?: string[];
}

/** The least time that a digest must leave for a move. */
const TIME_TO_MOVE = 6 * HOUR;

export const passesTurn = ({ type }: GameEvent): boolean => type === "game.moved" || type === "game.takeback";

export const isTurnOver = (turn: string, game: Game): boolean => !!game.result || turn !== turnKey(game);

function isNews({ event, color }: GameNotification): boolean {
  if ("by" in event && event.by === color) return false;
  if (event.type === "game.offer") return event.action === "offered";
  if (event.type === "game.reminder") return event.to === color;
  // Those who play a quick game are at the board.
  if (event.game.quick && (passesTurn(event) || (event.type === "game.joined" && event.game.tournament))) return false;
  // A rematch is announced by its own game.
  return passesTurn(event) ? isTurnOf(event.game, color) : event.type !== "game.rematch";
}

/** Whether someone who reads only the digest that is due at `due` could lose on time without this notification. */
function cannotWait({ event, color }: GameNotification, due: number): boolean {
  if (!isTurnOf(event.game, color)) return false;
  if (event.type === "game.reminder") return event.reminder === "final";
  const { deadline } = event.game;
  return (passesTurn(event) || event.type === "game.joined") && !!deadline && Date.parse(deadline) < due + TIME_TO_MOVE;
}

function isWanted(notification: GameNotification, { hears, isShared, digestDue = 0 }: Preferences): boolean {
  const { type, game } = notification.event;
  if (isShared && type === "game.moved" && votingIn(game)) return true;
  if (!isNews(notification)) return hears === "everything" && type !== "game.reminder";
  if (hears === "turns") return type !== "game.message";
  if (hears === "reminders") return type === "game.reminder";
  return hears !== "digest" || cannotWait(notification, digestDue);
}

/** Whether a notification would mislead, now that the game stands as it does. A program wants the whole history. */
function isOutdated({ event, color }: GameNotification, { hears }: Preferences, now: Game): boolean {
  const hasTurnEnded = isTurnOver(turnKey(event.game), now);
  if (event.type === "game.reminder") return hasTurnEnded || !!now.pausedUntil[color];
  if (hears === "everything") return false;
  return event.type === "game.offer" ? event.offer.id !== now.offer?.id : passesTurn(event) && hasTurnEnded;
}

/**
 * The notification as it may go to someone with these preferences, or nothing. `now` is its game as that stands, if the notification
 * has been waiting.
 */
export function whatToSend(notification: Notification, preferences: Preferences, now?: Game): Notification | undefined {
  if (preferences.hears === "nothing") return undefined;
  if (notification.kind !== "event")
    return notification.onlyForPrograms && preferences.hears !== "everything" ? undefined : notification;
  if (isTest(notification)) return notification;
  if (preferences.silencedGames?.includes(notification.event.game.id) || !isWanted(notification, preferences))
    return undefined;
  return now && isOutdated(notification, preferences, now) ? undefined : notification;
}

/** An event as it reaches someone who may have muted or blocked their opponent, or nothing. */
export function asHeard(notification: GameNotification, avoidance: Avoidance = {}): GameNotification | undefined {
  const { event, color } = notification;
  const isTheirs = "by" in event && event.by !== color;
  if (isTheirs && avoidance.blocked && event.type === "game.offer" && event.offer.kind === "rematch") return undefined;
  const isSilenced = isTheirs && isMuted(avoidance) && "message" in event;
  if (isSilenced && event.type !== "game.moved") return undefined;
  const game = gameAsSeen(event.game, color, avoidance);
  return { ...notification, event: { ...event, game, ...(isSilenced && { message: undefined }) } as GameEvent };
}
