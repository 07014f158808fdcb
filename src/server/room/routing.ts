import { COLORS, type Color } from "../../engine/index.ts";
import { MINUTE } from "../../game/limits.ts";
import { type Match, turnKey } from "../../game/match.ts";
import type { GameEvent } from "../../game/step.ts";
import { isTurnOf } from "../../game/view.ts";
import type { Channels, Email } from "../notify/channels.ts";
import { concerns } from "../notify/notice.ts";
import { channelOf, type Entry, type Order } from "./outbox.ts";
import type { RoomState } from "./store.ts";

/** How long a "your turn" mail waits for a player who has the page open. */
export const MAIL_HOLD = 5 * MINUTE;

const isTurnNotice = ({ type }: GameEvent): boolean => type === "game.moved" || type === "game.takeback";

function wantsMail(email: Email | undefined, event: GameEvent): boolean {
  if (!email?.enabled || !email.confirmed) return false;
  return email.remindersOnly ? event.type === "game.reminder" : event.type !== "game.message";
}

function routeToSeat(channels: Channels, color: Color, event: GameEvent, watching: boolean): Order[] {
  const { webhook, email, push } = channels;
  const job = { kind: "event", event } as const;
  const news = concerns(event, color);
  const forBots = news || event.type !== "game.reminder";
  const orders: Order[] = [];
  if (webhook?.enabled && (webhook.format === "standard" ? forBots : news)) {
    orders.push({ lane: `${color}:webhook`, job });
  }
  if (push?.enabled && news) orders.push({ lane: `${color}:push`, job });
  if (email && news && wantsMail(email, event)) {
    orders.push({ lane: `${color}:email`, job, hold: watching && isTurnNotice(event) ? MAIL_HOLD : 0 });
    if (isTurnOf(event.game, color)) email.announced = turnKey(event.game);
  }
  return orders;
}

/** What must leave the room because a match went from `before` to the one in `state`. It notes announced turns there. */
export function route(
  before: Match | undefined,
  state: RoomState,
  events: readonly GameEvent[],
  isWatching: (color: Color) => boolean,
): Order[] {
  const { match, channels } = state;
  const orders = COLORS.flatMap((color) => {
    const watching = !!channels[color].email && isWatching(color);
    return events.flatMap((event) => routeToSeat(channels[color], color, event, watching));
  });
  if (match.result && match.version !== before?.version) orders.push({ lane: "archive", job: { kind: "archive" } });
  if (match.rematch && !before?.rematch) orders.push({ lane: "rematch", job: { kind: "rematch" } });
  return orders;
}

/** Whether the game has made a job pointless. A bot hears of everything but a reminder that came too late. */
export function isObsolete({ match, channels }: RoomState, { lane, job }: Entry): boolean {
  const [color, kind] = channelOf(lane) ?? [];
  if (!color) return false;
  const turnIsOver = (turn: string): boolean => !!match.result || turn !== turnKey(match);
  if (job.kind === "turn") return turnIsOver(job.turn);
  if (job.kind === "confirm") return !!channels[color].email?.confirmed;
  if (job.kind !== "event") return false;

  const { event } = job;
  if (event.type === "game.reminder") return turnIsOver(turnKey(event.game)) || !!match.seats[color]?.pausedUntil;
  if (kind === "webhook" && channels[color].webhook?.format === "standard") return false;
  if (event.type === "game.offer" && event.offer.id !== match.offer?.id) return true;
  return !concerns(event, color) || (isTurnNotice(event) && turnIsOver(turnKey(event.game)));
}
