import { COLORS, type Color, opponent, START } from "../engine/index.ts";
import { startTurn } from "./clock.ts";
import { ABORTED, finish } from "./ending.ts";
import { historyOf } from "./history.ts";
import { SAMPLE_ID } from "./id.ts";
import { IDEMPOTENCY_WINDOW, SECOND, VACATION } from "./limits.ts";
import type { Clock, ComputerLevel, Crowd, IdempotentRequest, Match, Rules, Seat } from "./match.ts";
import { DEFAULT_RULES } from "./match.ts";
import { type Odds, startWithOdds } from "./odds.ts";
import { endOffer } from "./open-offer.ts";
import { refuse } from "./problem.ts";
import { Step } from "./step.ts";
import { type Game, viewOf } from "./view.ts";

export interface Terms {
  id: string;
  start: string;
  clock: Clock | null;
  listed: boolean;
  /** Whatever is not named is allowed. */
  rules?: Partial<Rules>;
  quick?: boolean;
  /** They take the place of `start`. */
  odds?: Odds;
  tournament?: Match["tournament"];
  crowd?: Pick<Crowd, "color" | "seconds" | "votesPerNetwork">;
}

export interface Newcomer {
  name: string;
  bot?: true;
  computer?: ComputerLevel;
  token: string;
  request?: IdempotentRequest;
}

/** Takes as long wherever the first difference lies. */
export function sameSecret(known: string, given: string): boolean {
  let difference = known.length ^ given.length;
  for (let index = 0; index < known.length; index++) difference |= known.charCodeAt(index) ^ given.charCodeAt(index);
  return difference === 0;
}

function newSeat({ name, bot, computer, token, request }: Newcomer, { clock, rules }: Match, now: number): Seat {
  return {
    name,
    bot,
    computer,
    token,
    minted: request ? { ...request, at: now } : null,
    bank: clock && "bank" in clock ? clock.bank * SECOND : 0,
    vacationLeft: rules.vacation ? VACATION : 0,
    pausedUntil: null,
    offers: {},
    lines: [],
    messages: 0,
  };
}

function newMatch(terms: Terms, now: number): Step {
  const { id, clock, listed, rules, quick, odds, tournament, crowd } = terms;
  const start = odds ? startWithOdds(odds) : terms.start;
  const match: Match = {
    id,
    version: 0,
    createdAt: now,
    finishedAt: null,
    listed,
    clock,
    rules: { ...DEFAULT_RULES, ...rules, ...(quick && { vacation: false }) },
    quick: quick ? "waiting" : undefined,
    odds,
    crowd: crowd && { ...crowd, proposed: [], ballots: [], tallies: [] },
    seats: { white: null, black: null },
    invite: null,
    start,
    ...historyOf(start, []),
    takebacks: 0,
    timer: null,
    offer: null,
    lastOffer: null,
    result: null,
    previous: null,
    rematch: null,
    tournament,
  };
  return new Step(match, now);
}

export function create(terms: Terms, color: Color, creator: Newcomer, invite: string, now: number): Step {
  const step = newMatch(terms, now);
  step.match.seats[color] = newSeat(creator, step.match, now);
  step.match.invite = invite;
  step.publish();
  return step;
}

const facing = (color: Color, own: Newcomer, other: Newcomer): Pairing["seats"] =>
  color === "white" ? { white: own, black: other } : { white: other, black: own };

/** A game whose other seat the site's computer takes at once. Nobody is ever told that seat's `token`. */
export function createAgainstComputer(
  terms: Terms,
  color: Color,
  creator: Newcomer,
  computer: Pick<Newcomer, "computer" | "token">,
  now: number,
): Step {
  const other = { name: "Computer", bot: true, ...computer } as const;
  const rules = { ...terms.rules, chat: false };
  return pair(
    { terms: { ...terms, listed: false, rules }, seats: facing(color, creator, other), by: opponent(color) },
    now,
  );
}

/** A game whose other seat is played by whoever votes. Nobody is ever told that seat's `token`. */
export function createAgainstCrowd(terms: Terms, color: Color, author: Newcomer, token: string, now: number): Step {
  const rules = { ...terms.rules, chat: false, takeback: false, rematch: false, vacation: false };
  return pair({ terms: { ...terms, rules }, seats: facing(color, author, { name: "Readers", token }), by: color }, now);
}

/** Stands in the test of a channel that belongs to no game. */
export const sampleGame = (now: number): Game =>
  viewOf(newMatch({ id: SAMPLE_ID, start: START, clock: null, listed: false }, now).match);

/** A game whose two players are known from the start. */
export interface Pairing {
  terms: Terms;
  seats: Record<Color, Newcomer>;
  /** The game that this one follows, if it is a rematch. */
  previous?: string;
  /** The player whose request began it, if it was one of them. */
  by?: Color;
}

export function pair({ terms, seats, previous, by }: Pairing, now: number): Step {
  const step = newMatch(terms, now);
  for (const color of COLORS) step.match.seats[color] = newSeat(seats[color], step.match, now);
  step.match.previous = previous ?? null;
  startTurn(step);
  step.publish({ type: "game.joined", by: by ?? null });
  return step;
}

/** The same players and terms, with the colours swapped. A seat whose token is forgotten takes the spare one. */
export function rematchOf(match: Match, spareToken: string): Pairing {
  const { id, start, clock, listed, rules, quick, seats, rematch } = match;
  const odds = match.odds && { ...match.odds, by: opponent(match.odds.by) };
  const player = (color: Color): Newcomer => ({
    name: seats[color]!.name,
    bot: seats[color]!.bot,
    computer: seats[color]!.computer,
    token: rematch!.tokens[color] ?? spareToken,
  });
  const terms = { id: rematch!.id, start, clock, listed, rules, quick: !!quick, odds };
  return { terms, seats: { white: player("black"), black: player("white") }, previous: id };
}

/** The token that the rematch gave to this seat has been replaced there, so it is handed out no more. */
export function forgetRematchToken(step: Step, color: Color): void {
  const { rematch } = step.match;
  if (!rematch?.tokens[color]) return;
  step.match.rematch = { ...rematch, tokens: { ...rematch.tokens, [color]: null } };
  step.keep();
}

/** The seat that an earlier copy of this request was given, if its key still works. */
export function seatMintedBy({ seats }: Match, request: IdempotentRequest | undefined, now: number): Color | undefined {
  return COLORS.find((color) => {
    const minted = seats[color]?.minted;
    if (!request || !minted || !sameSecret(minted.key, request.key) || now >= minted.at + IDEMPOTENCY_WINDOW)
      return false;
    return minted.request === request.request || refuse("key_reused");
  });
}

/** The seat that an invite opens. Refuses one that opens none. */
export function invitedSeat(match: Match, invite: string): Color {
  if (!match.invite || !sameSecret(match.invite, invite)) refuse("bad_invite");
  const color = COLORS.find((open) => !match.seats[open]) ?? refuse("seat_taken");
  if (match.result) refuse("invite_expired");
  return color;
}

export function join(step: Step, invite: string, joiner: Newcomer, listed: boolean | undefined): Color {
  const { match, now } = step;
  const seated = seatMintedBy(match, joiner.request, now);
  if (seated) return seated;
  const color = invitedSeat(match, invite);
  match.seats[color] = newSeat(joiner, match, now);
  match.listed &&= listed !== false;
  startTurn(step);
  step.publish({ type: "game.joined", by: color });
  return color;
}

export const openInvite = ({ seats, result, invite }: Match): string | null =>
  result || (seats.white && seats.black) ? null : invite;

export function requireOpenInvite(step: Step): string {
  step.requireUnfinished();
  return openInvite(step.match) ?? refuse("seat_taken");
}

export function replaceInvite(step: Step, invite: string): void {
  requireOpenInvite(step);
  step.match.invite = invite;
  step.keep();
}

export function cancelInvite(step: Step): void {
  requireOpenInvite(step);
  finish(step, ABORTED);
}

/** Whoever held the old token could read the invite and make an offer, so those go too. */
export function replaceToken(
  step: Step,
  color: Color,
  token: string,
  request: IdempotentRequest | undefined,
  invite: string,
): void {
  const { match } = step;
  Object.assign(step.seat(color), { token, minted: request ? { ...request, at: step.now } : null, lines: [] });
  if (openInvite(match)) match.invite = invite;
  if (match.offer?.by === color) endOffer(step, color, "withdrawn");
  step.keep();
}

export function rename(step: Step, color: Color, name: string): void {
  if (step.seat(color).name === name) return;
  step.seat(color).name = name;
  step.publish();
}
