import { positionAfter } from "../../../../engine/index.ts";
import { sameSecret } from "../../../../game/seats.ts";
import type { Env } from "../../../env.ts";
import { withRoom } from "../../../stubs.ts";
import type { SubscribedSeat } from "../../notifier.ts";
import { signTurn, type Turn } from "../reply-address.ts";
import type { Answer } from "../state.ts";
import { candidatesAmong, type Mention } from "./find-move.ts";

const MAX_LISTED = 5;

/** The seat that a reply address was signed for, if its token still stands. */
export async function seatOfReplyAddress(env: Env, turn: Turn, signature: string): Promise<SubscribedSeat | undefined> {
  const seats = await withRoom(env, turn.id, (room) => room.seats(), true);
  const seat = seats.find(({ color }) => color === turn.color);
  return seat && sameSecret(await signTurn(seat.token, turn), signature) ? seat : undefined;
}

/** Plays the move in a reply, or queues an answer that says why not. */
export async function actOnReply(
  env: Env,
  { game, token }: SubscribedSeat,
  { ply, takebacks }: Turn,
  mentions: Mention[],
  messageId: string | undefined,
): Promise<void> {
  // The turn that the mail answers, so that a second delivery is read as the first was.
  const history = game.moves.slice(0, ply);
  const candidates = candidatesAmong(mentions, positionAfter(game.start, history), history.at(-1));
  const answer: Answer = { kind: "answer", moves: candidates.slice(0, MAX_LISTED).map(({ move }) => move) };
  if (candidates.length === 1 && !candidates[0]!.doubtful) {
    const move = { type: "move", move: answer.moves[0]!, ply, takebacks } as const;
    const played = await withRoom(env, game.id, async (room) => room.act(token, move), true);
    if (!("problem" in played)) return;
    answer.problem = played.problem;
  }
  const change = { type: "answer", answer, messageId } as const;
  await withRoom(env, game.id, async (room) => room.editChannel(token, { name: "email", action: "change", change }));
}
