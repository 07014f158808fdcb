// A player's challenges. Each lives with its owner, so taking a place and queueing its room are one transaction.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import { COLORS, type Color, opponent, START } from "../../engine/index.ts";
import { DAY, KEY_LIFE, MAX_BLOCKED, MAX_OPEN_CHALLENGES } from "../../game/limits.ts";
import { type Newcomer, sameSecret } from "../../game/seats.ts";
import { allows } from "../../game/view.ts";
import type { SeatWithSecrets } from "../channels/reach.ts";
import { LAST_SEEN_INTERVAL } from "../db/players.ts";
import { challengeUrl } from "../links.ts";
import type { Head } from "../objects/outbox.ts";
import { headsOf } from "../objects/outbox.ts";
import type { Ending, Owner } from "../objects/shapes.ts";
import { refuse } from "../problem.ts";
import { randomId, randomToken } from "../secrets.ts";
import type { Place, PlayerState, PlayerTask, PlayerTransaction, StoredChallenge } from "./state.ts";
import { notifierOf, reindexPlayer } from "./state.ts";

const TIMEOUTS_TO_CLOSE = 2;
/** How long, and how many, closed challenges their owner is still shown. */
const CLOSED_LIFE = 30 * DAY;
const CLOSED_KEPT = 5;

/** A scheme, an address, or a word with a dot and a domain's ending. Initials such as "J.P. Roy" pass. */
const LOOKS_LIKE_LINK = /:\/\/|\bwww\b|\S@\S|[\p{L}\d]{2}[.。]\p{L}{2}|[.。]\p{Ll}{2}/u;
const looksLikeLink = (name: string): boolean => LOOKS_LIKE_LINK.test(name.normalize("NFKC").replace(/\p{Cf}/gu, ""));

const takenPlaces = ({ places }: StoredChallenge): Place[] => places.filter(({ freed }) => !freed);

export const openChallenges = ({ challenges }: { challenges: StoredChallenge[] }): StoredChallenge[] =>
  challenges.filter(({ closed }) => !closed);

export function challengeView(stored: StoredChallenge, origin: string): Challenge {
  const { id, name, clock, color, maxGames, bot, closed } = stored;
  const games = takenPlaces(stored).length;
  return {
    id,
    url: challengeUrl(origin, id),
    name,
    clock,
    rules: { takeback: allows(stored, "takeback"), vacation: allows(stored, "vacation") },
    color,
    maxGames,
    games,
    public: stored.public,
    bot,
    status: closed ? "closed" : stored.paused ? "paused" : games < maxGames ? "open" : "full",
    closedBecause: closed?.because ?? null,
    createdAt: new Date(stored.createdAt).toISOString(),
  };
}

export const challengeOf = ({ challenges }: PlayerState, id: string): StoredChallenge | undefined =>
  challenges.find((challenge) => challenge.id === id);

export function reindexChallenge({ state, outbox }: PlayerTransaction, stored: StoredChallenge): void {
  const revision = ++stored.revision;
  const challenge = challengeView(stored, state.origin);
  outbox.add({ kind: "indexChallenge", revision, challenge });
}

export const isIndexOf = (id: string, task: PlayerTask): boolean =>
  task.kind === "indexChallenge" && task.challenge.id === id;

export function postChallenge(tx: PlayerTransaction, id: string, terms: ChallengeTerms): void {
  const { state } = tx;
  if (challengeOf(state, id)) return;
  if (state.barred) refuse("barred");
  if (terms.public && looksLikeLink(state.name)) refuse("name_is_link");
  const open = openChallenges(state);
  if (open.length >= MAX_OPEN_CHALLENGES) refuse("too_many_challenges", { count: MAX_OPEN_CHALLENGES });
  const now = Date.now();
  const recent = state.challenges.filter(({ closed }) => closed && now - closed.at < CLOSED_LIFE).slice(-CLOSED_KEPT);
  const paused = vacationEnd(state) > now;
  const challenge = { ...terms, paused, id, name: state.name, createdAt: now, revision: 0, places: [], timeouts: 0 };
  state.challenges = [...recent, ...open, challenge];
  state.seenAt = now;
  if (open.length === 0) reindexPlayer(tx);
  reindexChallenge(tx, challenge);
}

/** Closes a challenge, and says whether it was open. Its games go on. */
export function closeChallenge(
  tx: PlayerTransaction,
  id: string,
  because: NonNullable<Challenge["closedBecause"]>,
): boolean {
  const challenge = challengeOf(tx.state, id);
  if (!challenge || challenge.closed) return false;
  challenge.closed = { because, at: Date.now() };
  reindexChallenge(tx, challenge);
  const { state } = tx;
  const isLast = openChallenges(state).length === 0;
  if (isLast) {
    state.seenAt = undefined;
    reindexPlayer(tx);
  }
  if (because === "away" || because === "timeouts") {
    const view = challengeView(challenge, state.origin);
    // An absence closes them all, which a person needs to hear only once.
    const onlyForPrograms = because === "away" && !isLast;
    notifierOf(tx).notify({ kind: "closing", because, challenge: view, at: Date.now(), onlyForPrograms });
  }
  return true;
}

/** Adds a merged player's challenges to this one's, even beyond the number that a player may post. */
export function inheritChallenges(tx: PlayerTransaction, challenges: StoredChallenge[]): void {
  const { state } = tx;
  for (const challenge of challenges.filter(({ id }) => !challengeOf(state, id))) {
    state.challenges.push(challenge);
    reindexChallenge(tx, challenge);
    if (state.barred) takeDownChallenge(tx, challenge.id, undefined);
  }
  if (openChallenges(state).length > 0) state.seenAt = Date.now();
  reviewChallenges(tx);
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

/** The operator takes a challenge down. Barring a player removes all their challenges, and `bar` left out changes no bar. */
export function takeDownChallenge(tx: PlayerTransaction, id: string, bar: boolean | undefined): void {
  if (bar !== undefined) tx.state.barred = bar || undefined;
  for (const challenge of tx.state.challenges.filter((own) => bar || own.id === id)) {
    challenge.name = "";
    if (!closeChallenge(tx, challenge.id, "operator")) reindexChallenge(tx, challenge);
  }
}

export interface Taker {
  name: string;
  owner?: Owner;
  formerIds?: string[];
  retry?: string;
}

/** The place that an earlier copy of this request took. */
export const placeTakenBy = (challenge: StoredChallenge | undefined, { retry }: Taker): Place | undefined =>
  challenge?.places.find(
    (place) => retry && place.retry && sameSecret(place.retry, retry) && Date.now() - place.at < KEY_LIFE,
  );

function requireOpenTo(state: PlayerState, challenge: StoredChallenge, { owner, formerIds = [] }: Taker): void {
  const isTaker = ({ player }: { player?: string }): boolean =>
    !!player && [owner?.player, ...formerIds].includes(player);
  const taken = takenPlaces(challenge);
  if (isTaker(state.owner) || taken.some(isTaker)) refuse("already_playing");
  if (state.blocked.some(isTaker)) refuse("challenge_refused");
  if (challenge.paused) refuse("challenge_paused");
  if (taken.length >= challenge.maxGames) refuse("challenge_full");
}

/** Takes a place, and queues the opening of its room. */
export function takePlace(tx: PlayerTransaction, id: string, taker: Taker, isOwnerBelowLimit: boolean): Place {
  const { state, outbox } = tx;
  const challenge = challengeOf(state, id);
  if (!challenge || challenge.closed) refuse("challenge_closed");
  const player = taker.owner?.player;
  requireOpenTo(state, challenge, taker);
  if (!isOwnerBelowLimit) refuse("challenge_full");

  const color = challenge.color === "random" ? COLORS[Math.floor(Math.random() * 2)]! : opponent(challenge.color);
  const place: Place = { game: randomId(), color, token: randomToken(), player, retry: taker.retry, at: Date.now() };
  challenge.places.push(place);
  reindexChallenge(tx, challenge);

  const bySide = <Value>(takers: Value, owners: Value): Record<Color, Value> =>
    color === "white" ? { white: takers, black: owners } : { white: owners, black: takers };
  const host = { name: challenge.name, token: randomToken(), bot: challenge.bot || undefined };
  const game = {
    terms: { id: place.game, start: START, clock: challenge.clock, listed: false, rules: challenge.rules },
    seats: bySide<Newcomer>({ name: taker.name, token: place.token }, host),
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

/** Keeps whoever faces this player at a game's `seats` from taking their challenges. */
export function blockOpponent(state: PlayerState, seats: SeatWithSecrets[]): void {
  const isOwn = ({ player }: SeatWithSecrets): boolean => player === state.owner.player;
  if (!seats.some(isOwn)) refuse("not_found");
  const other = seats.find((seat) => !isOwn(seat));
  if (!other?.player) refuse("no_player");
  const { player, game, color } = other;
  const rest = state.blocked.filter((blocked) => blocked.player !== player);
  if (rest.length >= MAX_BLOCKED) refuse("too_many_blocked", { count: MAX_BLOCKED });
  state.blocked = [...rest, { player, game: game.id, name: game.players[color]!.name }];
}

/** Nobody should begin a game with an owner who has been away for longer than this. */
const LONGEST_ABSENCE = 14 * DAY;

const vacationEnd = ({ owner }: PlayerState): number => owner.vacation?.until ?? 0;

/** A visit may have gone unnoted for `LAST_SEEN_INTERVAL`, and a vacation is no absence. */
const awayFrom = (state: PlayerState): number =>
  Math.max((state.seenAt ?? Infinity) + LAST_SEEN_INTERVAL, vacationEnd(state)) + LONGEST_ABSENCE;

/** When `reviewChallenges` next has something to do. */
export function nextReview(state: PlayerState, tasks: Head<PlayerTask>[]): number {
  if (openChallenges(state).some(({ paused }) => paused)) return vacationEnd(state);
  return tasks.some(({ job }) => job.kind === "checkAbsence") ? Infinity : awayFrom(state);
}

/** Pauses challenges for the length of a vacation, and looks for an owner who seems to be away. */
export function reviewChallenges(tx: PlayerTransaction): void {
  const { state, outbox } = tx;
  const paused = vacationEnd(state) > Date.now();
  for (const challenge of openChallenges(state)) {
    if (paused !== !!challenge.paused) reindexChallenge(tx, Object.assign(challenge, { paused }));
  }
  if (nextReview(state, headsOf(outbox.lanes)) <= Date.now()) outbox.add({ kind: "checkAbsence" });
}

/** Closes the challenges of an owner who is away, even counting when D1 last saw them. */
export function closeIfAway(tx: PlayerTransaction, seenElsewhere: number): void {
  const { state } = tx;
  if (state.seenAt === undefined) return;
  state.seenAt = Math.max(state.seenAt, seenElsewhere);
  if (Date.now() < awayFrom(state)) return;
  for (const { id } of openChallenges(state)) closeChallenge(tx, id, "away");
}
