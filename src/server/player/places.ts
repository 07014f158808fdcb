// The places in a challenge. It lives with its owner, so taking a place and queueing its room are one transaction.

import { COLORS, type Color, opponent, START } from "../../engine/index.ts";
import { KEY_LIFE } from "../../game/limits.ts";
import { type Newcomer, sameSecret } from "../../game/seats.ts";
import type { Ending, Owner } from "../objects/shapes.ts";
import { eitherBlocks, isPerson, type Person } from "../people.ts";
import { refuse } from "../problem.ts";
import { randomId, randomToken } from "../secrets.ts";
import { challengeOf, closeChallenge, lapseOf, reindexChallenge, takenPlaces } from "./challenges.ts";
import type { Place, PlayerState, PlayerTransaction, StoredChallenge } from "./state.ts";

const TIMEOUTS_TO_CLOSE = 2;

export interface Taker {
  name: string;
  bot?: boolean;
  owner?: Owner;
  retry?: string;
}

/** The place that an earlier copy of this request took. */
export const placeTakenBy = (challenge: StoredChallenge | undefined, { retry }: Taker): Place | undefined =>
  challenge?.places.find(
    (place) => retry && place.retry && sameSecret(place.retry, retry) && Date.now() - place.at < KEY_LIFE,
  );

/** A person's game in progress from a challenge. Its owner has one only if the challenge gives no more. */
export function gameFrom(state: PlayerState, id: string, person: Person): string | undefined {
  const challenge = challengeOf(state, id);
  const isOwner = !!challenge?.kind && person.player === state.owner.player;
  return challenge && takenPlaces(challenge).find(({ player }) => isOwner || isPerson(person, player))?.game;
}

function requireOpenTo(state: PlayerState, challenge: StoredChallenge, { owner }: Taker): void {
  const taken = takenPlaces(challenge);
  if ([state.owner, ...taken].some(({ player }) => isPerson(owner, player))) refuse("already_playing");
  const isForAnother = challenge.invitee && !isPerson(owner, challenge.invitee.player);
  if (isForAnother || eitherBlocks(state.owner, owner)) refuse("challenge_refused");
  if (challenge.paused) refuse("challenge_paused");
  if (taken.length >= challenge.maxGames) refuse("challenge_full");
}

/** Takes a place, and queues the opening of its room. */
export function takePlace(tx: PlayerTransaction, id: string, taker: Taker, isOwnerBelowLimit: boolean): Place {
  const { state, outbox } = tx;
  const challenge = challengeOf(state, id);
  if (!challenge || challenge.closed || Date.now() >= lapseOf(challenge)) refuse("challenge_closed");
  const player = taker.owner?.player;
  requireOpenTo(state, challenge, taker);
  if (!isOwnerBelowLimit) refuse("challenge_full");

  const color = challenge.color === "random" ? COLORS[Math.floor(Math.random() * 2)]! : opponent(challenge.color);
  const place: Place = { game: randomId(), color, token: randomToken(), player, retry: taker.retry, at: Date.now() };
  challenge.places.push(place);
  if (challenge.kind) closeChallenge(tx, id, "taken");
  else reindexChallenge(tx, challenge);

  const bySide = <Value>(takers: Value, owners: Value): Record<Color, Value> =>
    color === "white" ? { white: takers, black: owners } : { white: owners, black: takers };
  const host = { name: challenge.name, token: randomToken(), bot: challenge.bot || undefined };
  const game = {
    terms: { id: place.game, start: START, clock: challenge.clock, listed: false, rules: challenge.rules },
    seats: bySide<Newcomer>({ name: taker.name, token: place.token, bot: taker.bot || undefined }, host),
    owners: bySide(taker.owner, state.owner),
    by: color,
    source: { kind: "challenge", id, object: state.owner.player } as const,
    challenge: { id, player: state.owner.player },
  };
  outbox.add({ kind: "openRoom", game });
  return place;
}

/** Frees the place of a game that is over, and closes a challenge whose owner keeps letting their time run out. */
export function freePlace(tx: PlayerTransaction, id: string, { game, late }: Ending): void {
  const challenge = challengeOf(tx.state, id);
  const place = challenge && takenPlaces(challenge).find((taken) => taken.game === game);
  if (!place) return;
  place.freed = true;
  const isStillNeeded = ({ freed, awaited, retry, at }: Place): unknown =>
    !freed || ((retry || awaited) && Date.now() - at < KEY_LIFE);
  challenge.places = challenge.places.filter(isStillNeeded);
  // A taker who lets the time run out says nothing of the owner.
  if (late !== place.color) challenge.timeouts = late ? challenge.timeouts + 1 : 0;
  if (challenge.timeouts < TIMEOUTS_TO_CLOSE || !closeChallenge(tx, id, "timeouts")) reindexChallenge(tx, challenge);
}

/** A backup may have a place without its game, so each is free until its game is restored or is about to be opened. */
export function awaitRestoredGames({ state, outbox }: PlayerTransaction): void {
  for (const challenge of [...state.challenges, ...(state.bequests?.list.flatMap((left) => left.challenges) ?? [])]) {
    const waiting = takenPlaces(challenge).filter(({ game }) => !outbox.lanes[`openRoom ${game}`]);
    for (const place of waiting) Object.assign(place, { freed: true, awaited: true, retry: undefined, at: Date.now() });
  }
}

/** Takes a place again, since its game has been restored. */
export function retakePlace(tx: PlayerTransaction, id: string, game: string): void {
  const challenge = challengeOf(tx.state, id);
  const place = challenge?.places.find((kept) => kept.game === game && kept.awaited);
  if (!place) return;
  Object.assign(place, { freed: undefined, awaited: undefined });
  reindexChallenge(tx, challenge!);
}
