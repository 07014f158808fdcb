import type { Color } from "../engine/index.ts";
import { finish } from "./ending.ts";
import { MAX_OFFERS } from "./limits.ts";
import { hasMoved, type Offer, type OfferKind } from "./match.ts";
import { takeBack } from "./moves.ts";
import { closeOffer, endOffer, mayOffer, openOffer } from "./open-offer.ts";
import { refuse } from "./problem.ts";
import type { Step } from "./step.ts";

export const ANSWERS = ["accept", "decline", "withdraw"] as const;
export type Answer = (typeof ANSWERS)[number];

/** Random values for a rematch, in case the command agrees to one. */
export interface RematchSecrets {
  id: string;
  tokens: Record<Color, string>;
}

function requireOfferable(step: Step, color: Color, kind: OfferKind): void {
  const { match } = step;
  // A crowd answers no offer.
  if (match.crowd) refuse("not_allowed");
  if (kind !== "draw") step.requireAllowed(kind);
  if (kind !== "rematch") step.requirePlaying();
  else if (!match.result) refuse("not_finished");
  else if (!match.seats.white || !match.seats.black) refuse("not_started");
  else if (match.rematch) refuse("rematch_exists");
  if (kind === "takeback" && !hasMoved(match, color)) refuse("nothing_to_take_back");
}

function accept(step: Step, by: Color, offer: Offer, fresh: RematchSecrets): void {
  closeOffer(step, "accepted");
  if (offer.kind === "draw") finish(step, { winner: null, reason: "agreement" });
  else if (offer.kind === "takeback") takeBack(step, offer.by, by);
  else {
    step.match.rematch = { ...fresh, ready: false };
    step.publish();
  }
}

export function makeOffer(step: Step, by: Color, kind: OfferKind, fresh: RematchSecrets): void {
  const { match } = step;
  requireOfferable(step, by, kind);
  const open = match.offer;
  if (open?.kind === kind && open.by === by) return;
  // Two who ask for a takeback do not ask for the same thing.
  if (open && (open.kind !== kind || kind === "takeback")) refuse("offer_pending");
  if (open) {
    accept(step, by, open, fresh);
    return;
  }
  if (!mayOffer(step, by, kind)) refuse("offer_limit", { count: MAX_OFFERS[kind] });
  openOffer(step, by, kind);
}

export function answerOffer(step: Step, by: Color, id: string, answer: Answer, fresh: RematchSecrets): void {
  const { offer } = step.match;
  if (offer?.id !== id || (offer.by === by) !== (answer === "withdraw")) refuse("offer_gone");
  if (answer === "accept") accept(step, by, offer, fresh);
  else endOffer(step, by, answer === "decline" ? "declined" : "withdrawn");
}

/** The next game exists, so its id may be told. */
export function announceRematch(step: Step): void {
  const { rematch } = step.match;
  if (!rematch || rematch.ready) return;
  step.match.rematch = { ...rematch, ready: true };
  step.publish({ type: "game.rematch", rematch: rematch.id });
}
