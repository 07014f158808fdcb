// The one open offer: making it, and noting what became of it.
import type { Color } from "../engine/index.ts";
import { MAX_OFFERS, PLIES_OF_NEWS } from "./limits.ts";
import { type EndedOffer, type OfferKind, turnKey } from "./match.ts";
import type { Step } from "./step.ts";

export function mayOffer(step: Step, by: Color, kind: OfferKind): boolean {
  const { count = 0, turn } = step.seat(by).offers[kind] ?? {};
  return !step.match.crowd && count < MAX_OFFERS[kind] && (kind === "rematch" || turn !== turnKey(step.match));
}

export function openOffer(step: Step, by: Color, kind: OfferKind): void {
  const { match } = step;
  const seat = step.seat(by);
  seat.offers = { ...seat.offers, [kind]: { count: (seat.offers[kind]?.count ?? 0) + 1, turn: turnKey(match) } };
  if (seat.news?.offers) step.tell(by, { offers: { ...seat.news.offers, [kind]: undefined } });
  match.offer = { id: `${kind}-${match.version}`, kind, by };
  const earlier = [...(match.earlierOffers ?? []), ...(match.lastOffer ? [match.lastOffer] : [])].filter(
    (ended) =>
      ended.outcome !== "withdrawn" &&
      ended.ply + PLIES_OF_NEWS > match.moves.length &&
      (ended.by !== by || ended.kind !== kind),
  );
  match.earlierOffers = earlier.length > 0 ? earlier : undefined;
  match.lastOffer = null;
  step.publish({ type: "game.offer", by, offer: match.offer, action: "offered" });
}

/** Ends the open offer, if there is one. The caller publishes the change. */
export function closeOffer(step: Step, outcome: EndedOffer["outcome"]): void {
  const { match } = step;
  if (!match.offer) return;
  const { by, kind } = match.offer;
  match.lastOffer = { ...match.offer, outcome, ply: match.moves.length };
  const isNews = outcome !== "withdrawn" && !match.result;
  if (isNews) step.tell(by, { offers: { ...step.seat(by).news?.offers, [kind]: outcome } });
  match.offer = null;
}

export function endOffer(step: Step, by: Color, action: "declined" | "withdrawn"): void {
  const offer = step.match.offer!;
  closeOffer(step, action);
  step.publish({ type: "game.offer", by, offer, action });
}
