import { type Color, opponent } from "../../engine/index.ts";
import { SAMPLE_ID } from "../../game/id.ts";
import { turnKey } from "../../game/match.ts";
import type { GameEvent } from "../../game/step.ts";
import { type Game, isTurnOf } from "../../game/view.ts";
import { GAME, nameOf, OFFERED } from "../../text/game.ts";
import { NOTICES } from "../../text/notices.ts";
import { type Say, speaker } from "../../text/phrase.ts";
import { describeResult } from "../../text/sides.ts";
import { gameUrl } from "../links.ts";
import type { Locale, Notice } from "./channel.ts";

/** Whether an event is news that a person in this seat wants. Bots get every event. */
export function concerns(event: GameEvent, color: Color): boolean {
  if ("by" in event && event.by === color) return false;
  if (event.type === "game.offer") return event.action === "offered";
  if (event.type === "game.moved" || event.type === "game.takeback") return isTurnOf(event.game, color);
  if (event.type === "game.reminder") return event.to === color;
  // The new game announces itself.
  return event.type !== "game.rematch";
}

export const isTurnNotice = ({ type }: GameEvent): boolean => type === "game.moved" || type === "game.takeback";

export const isTurnOver = (turn: string, game: Game): boolean => !!game.result || turn !== turnKey(game);

export const isLateReminder = ({ event, color }: Notice, game: Game): boolean =>
  event.type === "game.reminder" && (isTurnOver(turnKey(event.game), game) || !!game.pausedUntil[color]);

/** Whether a notice would mislead a person, now that the game stands as it does. */
export function isOldNews(notice: Notice, game: Game): boolean {
  const { event, color } = notice;
  if (event.type === "game.offer" && event.offer.id !== game.offer?.id) return true;
  if (isTurnNotice(event) && isTurnOver(turnKey(event.game), game)) return true;
  return isLateReminder(notice, game) || !concerns(event, color);
}

/** Where a notice leads. A player's test is about no real game, so it leads to all of theirs. */
export const noticeUrl = (origin: string, id: string): string =>
  id === SAMPLE_ID ? `${origin}/` : gameUrl(origin, id);

export const opponentName = (say: Say, game: Game, color: Color): string =>
  nameOf(say, game, opponent(color), say(GAME.opponent));

function headline(say: Say, event: GameEvent, name: string): string {
  switch (event.type) {
    case "game.joined":
    case "game.rematch":
      return say("by" in event && event.by ? NOTICES.joined : NOTICES.rematch, { name });
    case "game.moved":
      return say(NOTICES.moved, { name, move: event.move });
    case "game.offer":
      return say(OFFERED[event.offer.kind], { name });
    case "game.takeback":
      return say(NOTICES.takeback, { name });

    case "game.reminder":
      return say(event.reminder === "final" ? NOTICES.final : NOTICES.reminder, { name });
    case "game.message":
      return say(NOTICES.message, { name });
    case "game.finished":
      return describeResult(say, event.game.result!);
    case "game.test":
      return say(NOTICES.test);
  }
}

/** "Your turn", with the deadline in the reader's zone; nothing if it is not. */
export function turnSentences(game: Game, color: Color, { lang, timeZone }: Locale): string[] {
  if (!isTurnOf(game, color)) return [];
  const say = speaker(lang);
  const turn = `${say(GAME.yourTurn)}.`;
  if (!game.deadline) return [turn];
  const time = new Date(game.deadline).toLocaleString(lang === "en" ? "en-GB" : lang, {
    timeZone,
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return [turn, say(NOTICES.deadline, { time })];
}

/** What happened and what to do, in a few sentences. `plain` disarms what players wrote. */
export function noticeOf(event: GameEvent, color: Color, locale: Locale, plain = (text: string) => text): string {
  const say = speaker(locale.lang);
  const name = plain(opponentName(say, event.game, color));
  const move = event.type === "game.moved" ? { move: plain(event.move) } : {};
  return [`${headline(say, { ...event, ...move }, name)}.`, ...turnSentences(event.game, color, locale)].join(" ");
}

export const quote = (say: Say, name: string, text: string): string =>
  say(NOTICES.quote, { name, text: text.replace(/\s+/g, " ") });

/** The notice, followed by the message that came with the event. */
export function noticeWithMessage(
  event: GameEvent,
  color: Color,
  locale: Locale,
  plain = (text: string) => text,
): string {
  const notice = noticeOf(event, color, locale, plain);
  if (!("message" in event) || !event.message) return notice;
  const say = speaker(locale.lang);
  const quoted = quote(say, plain(opponentName(say, event.game, color)), plain(event.message));
  return `${notice}\n${quoted}`;
}
