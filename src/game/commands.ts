import type { Color } from "../engine/index.ts";
import { expirePauses, pause, remind, reminderTimes, resume } from "./clock.ts";
import { editLines, type LinesEdit, type LinesRequest, setLines } from "./conditionals.ts";
import { ABORTED, abort, finish, resign, timeOut } from "./ending.ts";
import { INVITE_LIFE, TIME_TO_SIT_DOWN } from "./limits.ts";
import { type Interval, isCrowdsTurn, type Match, type OfferKind } from "./match.ts";
import { type MoveRequest, playMove, sendMessage } from "./moves.ts";
import { type Answer, answerOffer, makeOffer, type RematchSecrets } from "./offers.ts";
import { creditOutage } from "./outage.ts";
import { cancelInvite, openInvite, rename, replaceInvite } from "./seats.ts";
import { Step } from "./step.ts";
import { deadlineOf } from "./view.ts";
import { closeVote } from "./votes.ts";

/** What a seat can ask of its game. Anything random comes with the command. */
export type Command =
  | ({ type: "move" } & MoveRequest)
  | ({ type: "lines" } & LinesRequest)
  | ({ type: "editLines" } & LinesEdit)
  | { type: "resign" | "abort" | "resume" | "cancelInvite" }
  | { type: "closeVote"; ply: number }
  | { type: "rename"; name: string }
  | { type: "pause"; seconds?: number }
  | { type: "message"; text: string; idempotencyKey?: string }
  | { type: "offer"; kind: OfferKind; fresh: RematchSecrets }
  | { type: "answer"; offer: string; answer: Answer; fresh: RematchSecrets }
  | { type: "replaceInvite"; invite: string };

/** When a game is given up because its players never met. */
function expiryOf(match: Match): number {
  const isAwaited = match.quick === "waiting" && !match.result;
  if (isAwaited && match.tournament) return match.createdAt + TIME_TO_SIT_DOWN;
  return isAwaited || openInvite(match) ? match.createdAt + INVITE_LIFE : Infinity;
}

/** Lets time pass. It comes before every command, so that a late alarm changes no result. */
export function tick(match: Match, now: number, outages: readonly Interval[] = []): Step {
  const step = new Step(match, now);
  for (const outage of outages) creditOutage(step, outage);
  expirePauses(step);
  if (now >= expiryOf(match)) finish(step, ABORTED);
  else if (now < (deadlineOf(step.match) ?? Infinity)) remind(step);
  else if (isCrowdsTurn(match)) closeVote(step, match.moves.length);
  else timeOut(step);
  return step;
}

/** When `tick` next has something to do; Infinity if never. */
export function nextTick(match: Match): number {
  const { seats, timer } = match;
  const times = [
    expiryOf(match),
    deadlineOf(match),
    reminderTimes(match)[timer?.reminders ?? 0],
    seats.white?.pausedUntil,
    seats.black?.pausedUntil,
  ];
  return Math.min(...times.map((time) => time ?? Infinity));
}

/** Applies a seat's command to a match that is up to date, or throws a `ProblemError`. */
export function decide(match: Match, color: Color, command: Command, now: number): Step {
  const step = new Step(match, now);
  const rules: { [Type in Command["type"]]: (command: Command & { type: Type }) => void } = {
    move: (request) => playMove(step, color, request),
    lines: (request) => setLines(step, color, request),
    editLines: (edit) => editLines(step, color, edit),
    resign: () => resign(step, color),
    abort: () => abort(step, color),
    pause: ({ seconds }) => pause(step, color, seconds),
    resume: () => resume(step, color),
    message: ({ text, idempotencyKey }) => sendMessage(step, color, text, idempotencyKey),
    offer: ({ kind, fresh }) => makeOffer(step, color, kind, fresh),
    answer: ({ offer, answer, fresh }) => answerOffer(step, color, offer, answer, fresh),
    replaceInvite: ({ invite }) => replaceInvite(step, invite),
    cancelInvite: () => cancelInvite(step),
    closeVote: ({ ply }) => closeVote(step, ply),
    rename: ({ name }) => rename(step, color, name),
  };
  (rules[command.type] as (command: Command) => void)(command);
  return step;
}
