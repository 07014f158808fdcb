import { MessageText } from "../../api/fields.ts";
import { GounkiError, parseMove } from "../../engine/index.ts";
import { turnKey } from "../../game/match.ts";
import type { Problem, ProblemCode } from "../../text/problems.ts";
import type { SeatContext } from "../channels/channel.ts";
import { type Command, isAboutOffer, type Turn } from "../channels/email/reply-address.ts";
import type { Answer } from "../channels/email/subscription.ts";
import type { Env } from "../env.ts";
import { refusalIn } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import type { SeatCommand } from "../room/steps.ts";
import type { UnclearIntent } from "./intent.ts";
import type { Reading } from "./read.ts";
import type { Situation } from "./situation.ts";
import { cellsOf } from "./written-move.ts";

const MAX_LISTED = 5;

type Refusal = Partial<Omit<Answer, "kind">>;

const problemNamed = (code: ProblemCode): Problem => ({ code, facts: {} });

/** Carries out a command, and gives the problem if it was refused. */
function run(env: Env, { game, token }: SeatContext, command: SeatCommand): Promise<Problem | undefined> {
  const retry = command.type === "move" || command.type === "resign";
  return roomAt(env, game.id, { retry })
    .act({ secret: token }, command)
    .then(() => undefined, refusalIn);
}

function whyLate({ game }: SeatContext, { ply, takebacks }: Turn): Problem | undefined {
  if (game.result) return problemNamed("game_over");
  return ply === game.ply && takebacks === game.takebacks ? undefined : problemNamed("stale");
}

function whyIllegal(attempt: string, { position }: Situation): Problem | undefined {
  const cells = cellsOf(attempt);
  const move = cells.length === 2 && !/[*+]./.test(attempt) ? cells.join("-") : attempt;
  try {
    parseMove(position, move);
    return undefined;
  } catch (error) {
    if (!(error instanceof GounkiError)) throw error;
    return { code: "illegal_move", facts: { move }, cause: { code: error.code, facts: error.facts } };
  }
}

/** Why a command cannot be carried out, if so. It acts only on the turn or the offer that the mail was about. */
function whyNot(seat: SeatContext, turn: Turn, command: Command): Refusal | undefined {
  const { offer } = seat.game;
  const problem =
    command === "resign" ? whyLate(seat, turn) : (!offer || offer.by === seat.color) && problemNamed("offer_gone");
  if (problem) return { command, problem };
  return command === "resign" || isAboutOffer(offer!, turn.topic) ? undefined : { command };
}

function question(seat: SeatContext, turn: Turn, situation: Situation, intent: UnclearIntent): Refusal {
  const { game, color } = seat;
  const { candidates, attempt, command, isFirstLikeliest } = intent;
  if (command) return whyNot(seat, turn, command) ?? { command, asks: { offer: game.offer?.id }, turn: turnKey(game) };
  if (candidates.length === 0 && !attempt) return {};
  const problem = whyLate(seat, turn) ?? (game.turn === color ? undefined : problemNamed("not_your_turn"));
  if (problem || candidates.length === 0) return { problem: problem ?? whyIllegal(attempt!, situation) };
  return { moves: candidates.slice(0, MAX_LISTED), isFirstLikeliest, turn: turnKey(game) };
}

async function carryOut(env: Env, seat: SeatContext, turn: Turn, command: Command): Promise<Refusal | undefined> {
  const refusal = whyNot(seat, turn, command);
  if (refusal) return refusal;
  const problem = await run(
    env,
    seat,
    command === "resign" ? { type: "resign" } : { type: "answer", offer: seat.game.offer!.id, answer: command },
  );
  return problem && { command, problem };
}

/** Does what a reply plainly asks. Whatever was not done gets an answer, which says why or asks. */
export async function actOnReply(
  env: Env,
  seat: SeatContext,
  turn: Turn,
  situation: Situation,
  { intent, message }: Reading,
): Promise<Answer | undefined> {
  const { ply, takebacks } = turn;
  const isRepeat = seat.messages.some((old) => old.by === seat.color && old.ply >= ply && old.text === message);
  const isValid = !message || MessageText.safeParse(message).success;
  let unsent = isValid && !isRepeat ? message : undefined;

  let refusal: Refusal | undefined;
  if (intent.type === "move") {
    const move = { type: "move", move: intent.move, ply, takebacks } as const;
    // The message travels with the move, as it does from the page, unless that would cost the move.
    const together = !!unsent && !whyLate(seat, turn) && !(await run(env, seat, { ...move, message: unsent }));
    if (together) unsent = undefined;
    const problem = together ? undefined : await run(env, seat, move);
    refusal = problem && { problem };
  } else if (intent.type === "unclear") refusal = question(seat, turn, situation, intent);
  else if (intent.type === "nothing") refusal = message ? undefined : {};
  else if (intent.type === "help") refusal = { help: true };
  else refusal = await carryOut(env, seat, turn, intent.type);

  const unsaid = isValid ? unsent && (await run(env, seat, { type: "message", text: unsent })) : "invalid";
  if (!refusal && !unsaid) return undefined;
  return {
    kind: "answer",
    moves: [],
    ...(refusal ?? { onlyMessage: true }),
    message: message ? unsaid || "sent" : undefined,
  };
}
