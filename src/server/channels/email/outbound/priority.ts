import { DAY, MINUTE } from "../../../../game/limits.ts";
import { isTurnOf } from "../../../../game/view.ts";
import { isTurnNotice } from "../../notice.ts";
import type { EmailJob } from "../state.ts";

/** Without an urgent mail, a player may lose on time. */
export type Priority = "urgent" | "ordinary" | "confirmation";

export function priorityOf(job: EmailJob): Priority {
  if (job.kind === "confirm" || job.kind === "link") return "confirmation";
  if (job.kind !== "event") return job.kind === "answer" || job.kind === "closing" ? "ordinary" : "urgent";
  const { event, color } = job;
  if (event.type === "game.reminder") return event.reminder === "final" ? "urgent" : "ordinary";
  const beginsTurn = isTurnNotice(event) || (event.type === "game.joined" && isTurnOf(event.game, color));
  return beginsTurn ? "urgent" : "ordinary";
}

/** The last quarter of a day's mails is kept for urgent ones, and confirmations get half at most. */
export const shareOf = (priority: Priority, limit: number): { mails: number; confirmations: number } => ({
  mails: priority === "urgent" ? limit : Math.floor(limit * 0.75),
  confirmations: Math.ceil(limit / 2),
});

const URGENT_HEAD_START = 10 * MINUTE;

/** Until the day after `day` begins for this kind of mail. */
export const waitForNextDay = (priority: Priority, day: number): number =>
  Math.max((day + 1) * DAY - Date.now(), 0) + (priority === "urgent" ? 0 : URGENT_HEAD_START);
