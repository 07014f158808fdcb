// The games that a challenge begins. It lives with its owner, so counting a game and queueing its room are one transaction.

import { COLORS, type Color, opponent, START } from "../../engine/index.ts";
import { IDEMPOTENCY_WINDOW } from "../../game/limits.ts";
import type { IdempotentRequest } from "../../game/match.ts";
import { type Newcomer, sameSecret } from "../../game/seats.ts";
import type { Ending, Owner } from "../objects/shapes.ts";
import { eitherBlocks, isPerson, type Person } from "../people.ts";
import { tokenFor } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { randomId } from "../secrets.ts";
import { challengeOf, closeChallenge, gamesInProgress, lapseOf, reindexChallenge } from "./challenge-state.ts";
import type { ChallengeGame, PlayerState, PlayerTransaction, StoredChallenge } from "./state.ts";

const TIMEOUTS_TO_CLOSE = 2;

export interface Taker {
  name: string;
  bot?: boolean;
  owner?: Owner;
  request: IdempotentRequest;
}

/** The game that an earlier copy of this request began. Another request with its key is refused. */
export function gameOfRequest(challenge: StoredChallenge | undefined, taker: Taker): ChallengeGame | undefined {
  const begun = challenge?.games.find(
    ({ request, at }) =>
      request?.key && sameSecret(request.key, taker.request.key) && Date.now() - at < IDEMPOTENCY_WINDOW,
  );
  const { request = taker.request.request } = begun?.request ?? {};
  return request === taker.request.request ? begun : refuse("key_reused");
}

/** A person's game in progress from a challenge. Its owner has one only if the challenge gives no more. */
export function gameFrom(state: PlayerState, id: string, person: Person): string | undefined {
  const challenge = challengeOf(state, id);
  const isOwner = !!challenge?.kind && person.player === state.owner.player;
  return challenge && gamesInProgress(challenge).find(({ player }) => isOwner || isPerson(person, player))?.game;
}

function requireOpenTo(state: PlayerState, challenge: StoredChallenge, { owner }: Taker): void {
  const taken = gamesInProgress(challenge);
  if ([state.owner, ...taken].some(({ player }) => isPerson(owner, player))) refuse("already_playing");
  const isForAnother = challenge.invitee && !isPerson(owner, challenge.invitee.player);
  if (isForAnother || eitherBlocks(state.owner, owner)) refuse("challenge_refused");
  if (challenge.paused) refuse("challenge_paused");
  if (taken.length >= challenge.maxGames) refuse("challenge_full");
}

/** Counts a new game of a challenge, and queues the start of its room. */
export function beginGame(tx: PlayerTransaction, id: string, taker: Taker, isOwnerBelowLimit: boolean): ChallengeGame {
  const { state, outbox } = tx;
  const challenge = challengeOf(state, id);
  if (!challenge || challenge.closed || Date.now() >= lapseOf(challenge)) refuse("challenge_closed");
  const player = taker.owner?.player;
  requireOpenTo(state, challenge, taker);
  if (!isOwnerBelowLimit) refuse("challenge_full");

  const color = challenge.color === "random" ? COLORS[Math.floor(Math.random() * 2)]! : opponent(challenge.color);
  const gameId = randomId();
  const token = tokenFor(taker.owner, { id: gameId, color });
  const begun: ChallengeGame = { game: gameId, color, token, player, request: taker.request, at: Date.now() };
  challenge.games.push(begun);
  if (challenge.kind) closeChallenge(tx, id, "taken");
  else reindexChallenge(tx, challenge);

  const bySide = <Value>(takers: Value, owners: Value): Record<Color, Value> =>
    color === "white" ? { white: takers, black: owners } : { white: owners, black: takers };
  const host = {
    name: challenge.name,
    token: tokenFor(state.owner, { id: gameId, color: opponent(color) }),
    bot: challenge.bot || undefined,
  };
  const odds = challenge.odds ? { by: opponent(color), pieces: challenge.odds } : undefined;
  const game = {
    terms: {
      id: begun.game,
      start: START,
      clock: challenge.clock,
      listed: false,
      rules: challenge.rules,
      quick: challenge.quick,
      odds,
    },
    seats: bySide<Newcomer>({ name: taker.name, token: begun.token, bot: taker.bot || undefined }, host),
    owners: bySide(taker.owner, state.owner),
    by: color,
    source: { kind: "challenge", id, object: state.owner.player } as const,
  };
  outbox.add({ kind: "startGame", game });
  return begun;
}

/** Stops counting a game that is over, and closes a challenge whose owner keeps letting their time run out. */
export function noteEnding(tx: PlayerTransaction, id: string, { game, late }: Ending): void {
  const challenge = challengeOf(tx.state, id);
  const begun = challenge && gamesInProgress(challenge).find((taken) => taken.game === game);
  if (!begun) return;
  begun.freed = true;
  const isStillNeeded = ({ freed, awaited, request, at }: ChallengeGame): unknown =>
    !freed || ((request || awaited) && Date.now() - at < IDEMPOTENCY_WINDOW);
  challenge.games = challenge.games.filter(isStillNeeded);
  // A taker who lets the time run out says nothing of the owner.
  if (late !== begun.color) challenge.timeouts = late ? challenge.timeouts + 1 : 0;
  if (challenge.timeouts < TIMEOUTS_TO_CLOSE || !closeChallenge(tx, id, "timeouts")) reindexChallenge(tx, challenge);
}

/** A backup may lack a game's room, so none is counted unless its room is restored or is about to be started. */
export function awaitRestoredGames({ state, outbox }: PlayerTransaction): void {
  for (const challenge of [...state.challenges, ...(state.transfers?.list.flatMap((left) => left.challenges) ?? [])]) {
    const waiting = gamesInProgress(challenge).filter(({ game }) => !outbox.queues[`startGame ${game}`]);
    for (const begun of waiting)
      Object.assign(begun, { freed: true, awaited: true, request: undefined, at: Date.now() });
  }
}

/** Counts a game again, since its room has been restored. */
export function noteRestored(tx: PlayerTransaction, id: string, game: string): void {
  const challenge = challengeOf(tx.state, id);
  const begun = challenge?.games.find((kept) => kept.game === game && kept.awaited);
  if (!begun) return;
  Object.assign(begun, { freed: undefined, awaited: undefined });
  reindexChallenge(tx, challenge!);
}
