import {
  type Color,
  formatMove,
  formatPosition,
  legalMoves,
  opponent,
  type Position,
  positionAfter,
} from "../../engine/index.ts";
import type { Game } from "../../game/view.ts";
import { askedCommand, askedMove, type Command, type Turn } from "../channels/email/reply-address.ts";

/** What was known when the mail that is being answered went out. */
export interface Situation {
  game: Game;
  color: Color;
  ply: number;
  position: Position;
  /** The position before the last move. */
  before: Position;
  /** Sorted, as in the API. */
  legalMoves: string[];
  lastMove: string | undefined;
  /** The move that the mail asked about. */
  asked: string | undefined;
  askedCommand: Command | undefined;
  /** The mail told of an offer. */
  isAboutOffer: boolean;
  opponentMessages: string[];
  /** What the sender may sign with. */
  ownNames: string[];
  opponentName: string;
}

/** It looks at the turn that the mail answers, so that a second delivery is read as the first was. */
export function situationOf(
  { game, messages }: { game: Game; messages: { by: Color; text: string }[] },
  { color, ply, topic }: Pick<Turn, "color" | "ply" | "topic">,
  senderName = "",
): Situation {
  const history = game.moves.slice(0, ply);
  const before = positionAfter(game.start, history.slice(0, -1));
  const position = positionAfter(formatPosition(before), history.slice(-1));
  const moves = legalMoves(position)
    .map((move) => formatMove(position, move))
    .sort();
  return {
    game,
    color,
    ply,
    position,
    before,
    legalMoves: moves,
    lastMove: history.at(-1),
    asked: askedMove(moves, topic),
    askedCommand: askedCommand(topic),
    isAboutOffer: !!topic?.startsWith("o"),
    opponentMessages: messages.filter(({ by }) => by !== color).map(({ text }) => text),
    ownNames: [game.players[color]?.name ?? "", senderName.slice(0, 100)],
    opponentName: game.players[opponent(color)]?.name ?? "",
  };
}
