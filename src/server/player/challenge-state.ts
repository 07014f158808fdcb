// A player's challenges, from their posting to their closing.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import {
  DAY,
  IDEMPOTENCY_WINDOW,
  INVITATION_LIFE,
  MAX_OPEN_CHALLENGES,
  MAX_OPEN_INVITATIONS,
  SECOND,
} from "../../game/limits.ts";
import { allows } from "../../game/view.ts";
import { looksLikeLink } from "../link-names.ts";
import { challengeUrl } from "../links.ts";
import type { Head } from "../objects/outbox.ts";
import { headsOf } from "../objects/outbox.ts";
import { avoidanceBetween, isPerson } from "../people.ts";
import { refuse } from "../problem.ts";
import type { ChallengeGame, PlayerState, PlayerTask, PlayerTransaction, StoredChallenge } from "./state.ts";
import { notifierOf } from "./state.ts";

/** How long, and how many, closed challenges their owner is still shown. */
const CLOSED_LIFE = 30 * DAY;
const CLOSED_KEPT = 5;

/** For this long, the home page says that no game came of an invitation. */
export const REFUSAL_SHOWN = 3 * DAY;
const REFUSALS_KEPT = 50;

export const gamesInProgress = ({ games }: StoredChallenge): ChallengeGame[] => games.filter(({ freed }) => !freed);

export const openChallenges = ({ challenges }: { challenges: StoredChallenge[] }): StoredChallenge[] =>
  challenges.filter(({ closed }) => !closed);

export function challengeView(stored: StoredChallenge, origin: string): Challenge {
  const { id, name, clock, color, maxGames, bot, closed } = stored;
  const games = gamesInProgress(stored).length;
  return {
    id,
    kind: stored.kind,
    url: challengeUrl(origin, id),
    name,
    clock,
    rules: {
      takeback: allows(stored, "takeback"),
      vacation: allows(stored, "vacation"),
      chat: allows(stored, "chat"),
      warnings: allows(stored, "warnings"),
    },
    quick: stored.quick || undefined,
    odds: stored.odds,
    color,
    maxGames,
    games,
    public: stored.public,
    bot,
    status: closed ? "closed" : stored.paused ? "paused" : games < maxGames ? "open" : "full",
    closedBecause: closed?.because ?? null,
    createdAt: new Date(stored.createdAt).toISOString(),
    closedAt: closed && new Date(closed.at).toISOString(),
  };
}

export const challengeOf = ({ challenges }: PlayerState, id: string): StoredChallenge | undefined =>
  challenges.find((challenge) => challenge.id === id);

export function reindexChallenge({ state, outbox }: PlayerTransaction, stored: StoredChallenge): void {
  const revision = ++stored.revision;
  const challenge = challengeView(stored, state.origin);
  outbox.add({ kind: "indexChallenge", revision, challenge, invitee: stored.invitee && { ...stored.invitee } });
}

export const isIndexOf = (id: string, task: PlayerTask): boolean =>
  task.kind === "indexChallenge" && task.challenge.id === id;

export function addChallenge(
  tx: PlayerTransaction,
  terms: ChallengeTerms & Pick<StoredChallenge, "id" | "posted" | "kind" | "invitee">,
): void {
  const { state } = tx;
  if (state.barred) refuse("barred");
  if (terms.public && looksLikeLink(state.name)) refuse("name_is_link");
  const now = Date.now();
  const open = openChallenges(state);
  const challenge = { ...terms, name: state.name, createdAt: now, revision: 0, games: [], timeouts: 0 };
  state.challenges = [
    ...closedLately(state),
    ...open,
    Object.assign(challenge, { paused: isPaused(state, challenge) }),
  ];
  state.seenAt = now;
  reindexChallenge(tx, challenge);
}

const isLater = (one: StoredChallenge, other: StoredChallenge): boolean => one.createdAt > other.createdAt;

/** The invitations that were declined or lapsed lately, unless the same person has been invited since. */
export function refusals({ challenges }: PlayerState): StoredChallenge[] {
  const isRepeated = (one: StoredChallenge): boolean =>
    challenges.some((other) => other.invitee?.player === one.invitee?.player && isLater(other, one));
  const isRefused = ({ closed }: StoredChallenge): boolean =>
    !!closed && ["declined", "lapsed"].includes(closed.because) && Date.now() - closed.at < REFUSAL_SHOWN;
  return challenges.filter((one) => isRefused(one) && !isRepeated(one)).slice(-REFUSALS_KEPT);
}

/** The challenges and wishes that closed without their owner's asking, until the owner posts another. */
export function closedUnasked({ challenges }: PlayerState): StoredChallenge[] {
  const posted = challenges.filter(({ invitee }) => !invitee);
  return posted.filter(
    ({ closed }) =>
      closed &&
      ["away", "timeouts", "operator"].includes(closed.because) &&
      Date.now() - closed.at < CLOSED_LIFE &&
      !posted.some(({ createdAt }) => createdAt > closed.at),
  );
}

/** Invitations and wishes close often, and must push out neither the other challenges nor a game that may be asked for again. */
function closedLately(state: PlayerState): StoredChallenge[] {
  const { challenges } = state;
  const within = (time: number): StoredChallenge[] =>
    challenges.filter(({ closed }) => closed && Date.now() - closed.at < time);
  const kept = [
    ...refusals(state),
    ...within(CLOSED_LIFE)
      .filter(({ kind }) => !kind)
      .slice(-CLOSED_KEPT),
    ...within(IDEMPOTENCY_WINDOW)
      .filter(({ kind }) => kind)
      .slice(-MAX_OPEN_INVITATIONS),
  ];
  return [...new Set(kept)];
}

/** A request to post a challenge: the id that follows from its Idempotency-Key, and a hash of its body. */
export type Posting = Required<Pick<StoredChallenge, "id" | "posted">>;

/** Whether an earlier copy of this request has been carried out. Another request with its key is refused. */
export function isPosted(state: PlayerState, { id, posted }: Posting): boolean {
  const earlier = challengeOf(state, id);
  if (earlier && (earlier.posted ?? posted) !== posted) refuse("key_reused");
  return !!earlier;
}

export function postChallenge(tx: PlayerTransaction, posting: Posting, terms: ChallengeTerms): void {
  if (isPosted(tx.state, posting)) return;
  const posted = openChallenges(tx.state).filter(({ kind }) => !kind);
  if (posted.length >= MAX_OPEN_CHALLENGES) refuse("too_many_challenges", { count: MAX_OPEN_CHALLENGES });
  addChallenge(tx, { ...terms, ...posting });
}

const WISH: ChallengeTerms = {
  clock: { perMove: (3 * DAY) / SECOND },
  color: "random",
  maxGames: 1,
  public: true,
  bot: false,
};

export const wishOf = (state: PlayerState): StoredChallenge | undefined =>
  openChallenges(state).find(({ kind }) => kind === "wish");

export function makeWish(tx: PlayerTransaction, id: string): void {
  if (!wishOf(tx.state)) addChallenge(tx, { ...WISH, id, posted: "wish", kind: "wish" });
}

/** Gives the open challenges the player's name, except that a public one takes no link. */
export function renameChallenges(tx: PlayerTransaction): void {
  const { name } = tx.state;
  for (const challenge of openChallenges(tx.state)) {
    if (challenge.name === name || (challenge.public && looksLikeLink(name))) continue;
    reindexChallenge(tx, Object.assign(challenge, { name }));
  }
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
  if (isLast) state.seenAt = undefined;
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
    if (challenge.invitee && !challenge.invitee.hasIt) tx.outbox.add({ kind: "invite", id: challenge.id });
    if (state.barred) takeDownChallenge(tx, challenge.id, undefined);
  }
  if (openChallenges(state).length > 0) state.seenAt = Date.now();
  reviewChallenges(tx);
}

/** The operator takes a challenge down. Barring a player removes all their challenges, and `bar` left out changes no bar. */
export function takeDownChallenge(tx: PlayerTransaction, id: string, bar: boolean | undefined): void {
  if (bar !== undefined) tx.state.barred = bar || undefined;
  for (const challenge of tx.state.challenges.filter((own) => bar || own.id === id)) {
    challenge.name = "";
    if (!closeChallenge(tx, challenge.id, "operator")) reindexChallenge(tx, challenge);
  }
}

/** Nobody should begin a game with an owner who has been away for longer than this. */
const LONGEST_ABSENCE = 14 * DAY;

/** The time when the owner of a challenge was last seen is written at most this often. */
export const SEEN_INTERVAL = DAY;

export const vacationEnd = ({ owner }: PlayerState): number => owner.vacation?.until ?? 0;

/** A visit may have gone unnoted for `SEEN_INTERVAL`, and a vacation is no absence. */
const awayFrom = (state: PlayerState): number =>
  Math.max((state.seenAt ?? Infinity) + SEEN_INTERVAL, vacationEnd(state)) + LONGEST_ABSENCE;

/** An invitation is not paused: its game begins with the clock paused instead. */
const isPaused = (state: PlayerState, { invitee }: StoredChallenge): boolean =>
  !invitee && vacationEnd(state) > Date.now();

export const lapseOf = ({ invitee, createdAt }: StoredChallenge): number =>
  invitee ? createdAt + INVITATION_LIFE : Infinity;

function nextAbsenceCheck(state: PlayerState, tasks: Head<PlayerTask>[]): number {
  if (openChallenges(state).some(({ paused }) => paused)) return vacationEnd(state);
  return tasks.some(({ task }) => task.kind === "checkAbsence") ? Infinity : awayFrom(state);
}

/** When `reviewChallenges` next has something to do. */
export const nextReview = (state: PlayerState, tasks: Head<PlayerTask>[]): number =>
  Math.min(nextAbsenceCheck(state, tasks), ...openChallenges(state).map(lapseOf));

/** After a merge or a block, a player may have a second wish, or an invitation that is one too many. */
function isNeedless(state: PlayerState, challenge: StoredChallenge): boolean {
  const { kind, invitee } = challenge;
  const isAlike = (other: StoredChallenge): boolean => other.kind === kind && other.invitee?.player === invitee?.player;
  if (kind && openChallenges(state).find(isAlike) !== challenge) return true;
  return !!invitee && (isPerson(state.owner, invitee.player) || !!avoidanceBetween(state.owner, invitee).blocked);
}

/** Brings the open challenges into line with their owner and the time, and looks for an owner who seems to be away. */
export function reviewChallenges(tx: PlayerTransaction): void {
  const { state, outbox } = tx;
  for (const challenge of openChallenges(state)) {
    const paused = isPaused(state, challenge);
    if (Date.now() >= lapseOf(challenge)) closeChallenge(tx, challenge.id, "lapsed");
    else if (isNeedless(state, challenge)) closeChallenge(tx, challenge.id, "owner");
    else if (paused !== !!challenge.paused) reindexChallenge(tx, Object.assign(challenge, { paused }));
  }
  if (nextAbsenceCheck(state, headsOf(outbox.queues)) <= Date.now()) outbox.add({ kind: "checkAbsence" });
}

/** Closes the challenges of an owner who is away, even counting when they last moved. */
export function closeIfAway(tx: PlayerTransaction, seenElsewhere: number): void {
  const { state } = tx;
  if (state.seenAt === undefined) return;
  state.seenAt = Math.max(state.seenAt, seenElsewhere);
  if (Date.now() < awayFrom(state)) return;
  for (const { id } of openChallenges(state)) closeChallenge(tx, id, "away");
}
