import { excerpt } from "../engine/errors.ts";
import { COLORS, type Color, GounkiError, parseMove, positionAfter } from "../engine/index.ts";
import { endPause, endTurn, startTurn } from "./clock.ts";
import { finish } from "./ending.ts";
import { appendMove, historyOf, positionOf } from "./history.ts";
import { MAX_MESSAGES, SECOND } from "./limits.ts";
import { type Match, moverAt, turnOf } from "./match.ts";
import { closeOffer, mayOffer, openOffer } from "./open-offer.ts";
import { orRefuse, refuse } from "./problem.ts";
import type { EventFacts, Step } from "./step.ts";

const REMEMBERED_KEYS = 5;

export interface MoveRequest {
  move: string;
  ply: number;
  takebacks: number;
  message?: string;
  messageId?: string;
  offerDraw?: boolean;
}

function isRepeat(match: Match, color: Color, { move, ply, takebacks }: MoveRequest): boolean {
  if (takebacks !== match.takebacks || ply >= match.moves.length || moverAt(match, ply) !== color) return false;
  if (move === match.moves[ply]) return true;
  const before = positionAfter(match.start, match.moves.slice(0, ply));
  try {
    return parseMove(before, move) === parseMove(before, match.moves[ply]!);
  } catch (error) {
    if (error instanceof GounkiError) return false;
    throw error;
  }
}

function playOne(step: Step, text: string, conditional: boolean, message?: string): void {
  const { match } = step;
  const by = turnOf(match);
  const position = positionOf(match);
  const parsed = orRefuse("illegal_move", { move: excerpt(text) }, () => parseMove(position, text));
  if (!conditional) endPause(step, by);
  endTurn(step, true);
  const outcome = appendMove(match, position, parsed);
  match.moveTimes = [...(match.moveTimes ?? []), Math.floor((step.now - match.createdAt) / SECOND)];
  const move = match.moves.at(-1)!;
  const mover = step.seat(by);
  if (conditional) step.tell(by, { played: [...(mover.news?.played ?? []), move] });
  else mover.news &&= undefined;
  // As over a board, a draw stays on offer until the other player answers it, by word or by hand.
  if (match.offer?.kind !== "draw" || (match.offer.by !== by && !conditional)) closeOffer(step, "lapsed");
  for (const color of COLORS) {
    const seat = match.seats[color];
    if (seat) {
      seat.lines = seat.lines.filter((line) => line[0] === move && line.length > 1).map((line) => line.slice(1));
    }
  }
  const moved: EventFacts = { type: "game.moved", by, move, conditional, ...(message && { message }) };
  if (outcome) finish(step, outcome, moved);
  else {
    startTurn(step);
    step.publish(moved);
  }
}

/** Counts a message, unless the one with this id has come already, alone or with a move. */
function takeMessage(step: Step, color: Color, id: string | undefined): boolean {
  step.requireAllowed("chat");
  const seat = step.seat(color);
  if (id && seat.sent?.includes(id)) return false;
  if (id) seat.sent = [...(seat.sent ?? []), id].slice(-REMEMBERED_KEYS);
  if (++seat.messages > MAX_MESSAGES) refuse("message_limit", { count: MAX_MESSAGES });
  return true;
}

export function playMove(step: Step, color: Color, request: MoveRequest): void {
  const { match } = step;
  if (isRepeat(match, color, request)) return;
  step.requireCurrent(request);
  if (turnOf(match) !== color) refuse("not_your_turn");
  // Past the limit of messages, the move is played without one.
  const mayWrite = step.seat(color).messages < MAX_MESSAGES;
  const hasMessage = request.message && mayWrite && takeMessage(step, color, request.messageId);
  playOne(step, request.move, false, hasMessage ? request.message : undefined);
  if (request.offerDraw && !match.result && !match.offer && mayOffer(step, color, "draw"))
    openOffer(step, color, "draw");
  const nextReply = (): string | undefined => match.seats[turnOf(match)]?.lines[0]?.[0];
  for (let reply = nextReply(); reply; reply = nextReply()) playOne(step, reply, true);
}

export function sendMessage(step: Step, by: Color, message: string, id?: string): void {
  if (takeMessage(step, by, id)) step.keep({ type: "game.message", by, message });
}

/** Goes back to just before the last move of `asker`. */
export function takeBack(step: Step, asker: Color, by: Color): void {
  const { match } = step;
  const plies = turnOf(match) === asker ? 2 : 1;
  endTurn(step, false);
  Object.assign(match, historyOf(match.start, match.moves.slice(0, -plies)));
  match.moveTimes &&= match.moveTimes.slice(0, -plies);
  match.takebacks++;
  match.lastOffer &&= { ...match.lastOffer, ply: match.moves.length };
  for (const color of COLORS) {
    const seat = step.seat(color);
    if (seat.news?.played) step.tell(color, { played: undefined });
    if (seat.lines.length > 0) step.tell(color, { linesDropped: true });
    seat.lines = [];
  }
  startTurn(step);
  step.publish({ type: "game.takeback", by, plies });
}
