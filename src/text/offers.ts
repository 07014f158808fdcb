import type { Color } from "../engine/index.ts";
import type { Game } from "../game/view.ts";
import type { Phrases, Say } from "./phrase.ts";

export const OFFERS = {
  accept: ["Accept", "Accepter"],
  decline: ["Decline", "Refuser"],
  withdraw: ["Withdraw", "Retirer"],
  rematch: ["Offer a rematch", "Proposer une revanche"],
  toRematch: ["Go to the rematch", "Aller à la revanche"],
  review: ["Review the game", "Revoir la partie"],
  newGame: ["New game", "Nouvelle partie"],
  withMove: ["Play your move: the offer stays open.", "Jouez votre coup : la proposition tient."],
} as const satisfies Phrases;

export const OFFER_SENT = {
  draw: ["You offered a draw", "Vous avez proposé la nulle"],
  takeback: ["You asked for a takeback", "Vous avez demandé à reprendre"],
  rematch: ["You offered a rematch", "Vous avez proposé une revanche"],
} as const satisfies Phrases;

/** Each is feminine in French, as the sentences below assume. */
const WHAT = {
  draw: ["draw offer", "proposition de nulle"],
  takeback: ["takeback request", "demande de reprise"],
  rematch: ["rematch offer", "proposition de revanche"],
} as const satisfies Phrases;

const MINE = {
  accepted: ["Your {what} was accepted.", "Votre {what} a été acceptée."],
  declined: ["Your {what} was declined.", "Votre {what} a été refusée."],
  withdrawn: ["Your {what} was withdrawn.", "Votre {what} a été retirée."],
  lapsed: ["Your {what} lapsed when a move was played.", "Votre {what} a expiré : un coup a été joué."],
} as const satisfies Phrases;

const THEIRS = {
  accepted: ["You accepted the {what}.", "Vous avez accepté la {what}."],
  declined: ["You declined the {what}.", "Vous avez refusé la {what}."],
  withdrawn: ["Your opponent’s {what} was withdrawn.", "La {what} de votre adversaire a été retirée."],
  lapsed: ["The {what} lapsed when a move was played.", "La {what} a expiré : un coup a été joué."],
} as const satisfies Phrases;

/** Two moves each, so that a conditional reply does not hide the news from a player who was away. */
const PLIES_TOLD = 4;

type Told = Pick<Game, "lastOffer" | "ply" | "result">;

/** What became of the last offer, for the player of `color`, while that is still news. */
export function describeLastOffer(say: Say, { lastOffer, ply, result }: Told, color: Color): string | undefined {
  if (!lastOffer) return undefined;
  const { kind, by, outcome } = lastOffer;
  if (result ? kind !== "rematch" : ply >= lastOffer.ply + PLIES_TOLD) return undefined;
  return say((by === color ? MINE : THEIRS)[outcome], { what: say(WHAT[kind]) });
}
