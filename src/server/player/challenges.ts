// A challenge lives with its owner, so taking a place and owing its room are one transaction.
import type { ChallengeTerms } from "../../api/index.ts";
import { COLORS, type Color, opponent, START } from "../../engine/index.ts";
import { DAY, KEY_LIFE, MAX_OPEN_CHALLENGES } from "../../game/limits.ts";
import { type Newcomer, sameSecret } from "../../game/seats.ts";
import type { Owner } from "../owner.ts";
import { refuse } from "../problem.ts";
import { randomId, randomToken } from "../secrets.ts";
import {
  type ClosingReason,
  challengeView,
  openChallenges,
  type Place,
  type StoredChallenge,
  takenPlaces,
} from "./challenge-state.ts";
import type { PlayerState } from "./state.ts";
import type { Draft } from "./store.ts";

const TIMEOUTS_TO_CLOSE = 2;
/** How long, and how many, closed challenges their owner is still shown. */
const CLOSED_LIFE = 30 * DAY;
const CLOSED_KEPT = 5;

/** A scheme, an address, or a word with a dot and a domain's ending. Initials such as "J.P. Roy" pass. */
const LOOKS_LIKE_LINK = /:\/\/|\bwww\b|\S@\S|[\p{L}\d]{2}[.。]\p{L}{2}|[.。]\p{Ll}{2}/u;
const looksLikeLink = (name: string): boolean => LOOKS_LIKE_LINK.test(name.normalize("NFKC").replace(/\p{Cf}/gu, ""));

export const challengeOf = ({ challenges }: PlayerState, id: string): StoredChallenge | undefined =>
  challenges.find((challenge) => challenge.id === id);

export function relist({ state, outbox }: Draft, stored: StoredChallenge): void {
  const { id, revision } = Object.assign(stored, { revision: stored.revision + 1 });
  const challenge = challengeView(stored, state.origin);
  // Each write holds the whole challenge, so one behind the running one is enough.
  outbox.add(`challenge ${id}`, { kind: "challenge", revision, challenge }, { limit: 2 });
}

export function postChallenge(draft: Draft, id: string, terms: ChallengeTerms): void {
  const { state } = draft;
  if (challengeOf(state, id)) return;
  if (state.barred) refuse("barred");
  if (terms.public && looksLikeLink(state.name)) refuse("name_is_link");
  const open = openChallenges(state);
  if (open.length >= MAX_OPEN_CHALLENGES) refuse("too_many_challenges", { count: MAX_OPEN_CHALLENGES });
  const now = Date.now();
  const recent = state.challenges.filter(({ closed }) => closed && now - closed.at < CLOSED_LIFE).slice(-CLOSED_KEPT);
  const paused = (state.owner.vacation?.until ?? 0) > now;
  const challenge = { ...terms, paused, id, name: state.name, createdAt: now, revision: 0, places: [], timeouts: 0 };
  state.challenges = [...recent, ...open, challenge];
  state.seenAt = now;
  if (open.length === 0) draft.mirror();
  relist(draft, challenge);
}

/** Says whether it was open. Its games go on. */
export function closeChallenge(draft: Draft, id: string, because: ClosingReason): boolean {
  const challenge = challengeOf(draft.state, id);
  if (!challenge || challenge.closed) return false;
  challenge.closed = { because, at: Date.now() };
  relist(draft, challenge);
  const { state, notifier } = draft;
  const isLast = openChallenges(state).length === 0;
  if (isLast) {
    state.seenAt = undefined;
    draft.mirror();
  }
  if (because === "away" || because === "timeouts") {
    const view = challengeView(challenge, state.origin);
    // An absence closes them all, which a person needs to hear only once.
    const audience = because === "away" && !isLast ? "programs" : "all";
    notifier.announceClosing({ kind: "closing", because, challenge: view, at: Date.now() }, audience);
  }
  return true;
}

/** For a player who is being deleted, and whose name must leave the index. */
export function forgetChallenges(draft: Draft): void {
  for (const challenge of draft.state.challenges) {
    challenge.name = "";
    if (!closeChallenge(draft, challenge.id, "owner")) relist(draft, challenge);
  }
  draft.state.challenges = [];
}

/** The operator's. Barring a player removes all their challenges, and `bar` left out changes no bar. */
export function takeDownChallenge(draft: Draft, id: string, bar: boolean | undefined): void {
  if (bar !== undefined) draft.state.barred = bar || undefined;
  for (const challenge of draft.state.challenges.filter((own) => bar || own.id === id)) {
    challenge.name = "";
    if (!closeChallenge(draft, challenge.id, "operator")) relist(draft, challenge);
  }
}

export interface Taker {
  name: string;
  owner?: Owner;
  retry?: string;
}

/** The place that an earlier copy of this request took. */
export const placeTakenBy = (challenge: StoredChallenge | undefined, { retry }: Taker): Place | undefined =>
  challenge?.places.find(
    (place) => retry && place.retry && sameSecret(place.retry, retry) && Date.now() - place.at < KEY_LIFE,
  );

function requireOpenTo(state: PlayerState, challenge: StoredChallenge, player: string | undefined): void {
  const taken = takenPlaces(challenge);
  if (player && (player === state.owner.player || taken.some((place) => place.player === player)))
    refuse("already_playing");
  if (state.blocked.some((blocked) => blocked.player === player)) refuse("challenge_refused");
  if (challenge.paused) refuse("challenge_paused");
  if (taken.length >= challenge.maxGames) refuse("challenge_full");
}

/** `ownerHasRoom`: whether the owner is below their own limit of games. */
export function takePlace(draft: Draft, id: string, taker: Taker, ownerHasRoom: boolean): Place {
  const { state, outbox } = draft;
  const challenge = challengeOf(state, id);
  if (!challenge || challenge.closed) refuse("challenge_closed");
  const player = taker.owner?.player;
  requireOpenTo(state, challenge, player);
  if (!ownerHasRoom) refuse("challenge_full");

  const color = challenge.color === "random" ? COLORS[Math.floor(Math.random() * 2)]! : opponent(challenge.color);
  const place: Place = { game: randomId(), color, token: randomToken(), player, retry: taker.retry, at: Date.now() };
  challenge.places.push(place);
  relist(draft, challenge);

  const bySide = <Value>(takers: Value, owners: Value): Record<Color, Value> =>
    color === "white" ? { white: takers, black: owners } : { white: owners, black: takers };
  const host = { name: challenge.name, token: randomToken(), bot: challenge.bot || undefined };
  const opening = {
    terms: { id: place.game, start: START, clock: challenge.clock, listed: false },
    seats: bySide<Newcomer>({ name: taker.name, token: place.token }, host),
    owners: bySide(taker.owner, state.owner),
    by: color,
    challenge: { id, player: state.owner.player },
    origin: state.origin,
  };
  outbox.add(`open ${place.game}`, { kind: "open", opening });
  return place;
}

/** A game is over. `late` is the side whose time ran out, if that ended it. */
export function freePlace(draft: Draft, id: string, game: string, late: Color | undefined): void {
  const challenge = challengeOf(draft.state, id);
  const place = challenge && takenPlaces(challenge).find((taken) => taken.game === game);
  if (!place) return;
  place.freed = true;
  challenge.places = challenge.places.filter(({ freed, retry, at }) => !freed || (retry && Date.now() - at < KEY_LIFE));
  // A taker who lets the time run out says nothing of the owner.
  if (late !== place.color) challenge.timeouts = late ? challenge.timeouts + 1 : 0;
  if (challenge.timeouts < TIMEOUTS_TO_CLOSE || !closeChallenge(draft, id, "timeouts")) relist(draft, challenge);
}
