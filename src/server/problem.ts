import type { Facts } from "../engine/index.ts";
import { DAY, MAX_COMPUTER_GAMES, MAX_GAMES_IN_PROGRESS, SECOND } from "../game/limits.ts";
import { ProblemError } from "../game/problem.ts";
import type { Problem, ProblemCode } from "../text/problems.ts";

export const STATUS = {
  invalid_request: 400,
  unauthorized: 401,
  bad_invite: 403,
  bad_link: 403,
  barred: 403,
  challenge_refused: 403,
  other_origin: 403,
  not_organiser: 403,
  address_blocked: 403,
  not_found: 404,
  seat_taken: 409,
  stale: 409,
  note_changed: 409,
  entrant_removed: 403,
  tournament_ended: 409,
  no_votes: 409,
  too_many_votes: 409,
  vote_full: 409,
  not_your_turn: 409,
  game_over: 409,
  not_started: 409,
  not_finished: 409,
  abort_too_late: 409,
  not_allowed: 409,
  no_clock: 409,
  no_vacation: 409,
  offer_gone: 409,
  offer_pending: 409,
  offer_limit: 409,
  nothing_to_take_back: 409,
  rematch_exists: 409,
  message_limit: 409,
  no_channel: 409,
  challenge_full: 409,
  no_player: 409,
  too_many_blocked: 409,
  challenge_paused: 409,
  already_playing: 409,
  invitation_waits: 409,
  tournament_full: 409,
  tournament_started: 409,
  tournament_open: 409,
  too_few_entrants: 409,
  too_many_tournaments: 409,
  too_many_editions: 409,
  no_bots: 409,
  too_many_challenges: 409,
  seat_has_player: 409,
  too_many_invites: 409,
  too_many_computer_games: 409,
  too_many_lines: 409,
  too_many_games: 409,
  too_many_devices: 409,
  mail_unavailable: 409,
  no_restore: 409,
  other_restore: 409,
  removed: 410,
  tournament_cancelled: 410,
  challenge_closed: 410,
  invite_expired: 410,
  too_large: 413,
  invalid_record: 422,
  bad_outage: 422,
  illegal_move: 422,
  key_reused: 422,
  key_expired: 422,
  bad_line: 422,
  name_is_link: 422,
  lines_conflict: 422,
  bad_destination: 422,
  upgrade_required: 426,
  rate_limited: 429,
  internal: 500,
  unsupported_format: 501,
  unavailable: 503,
  restoring: 503,
} as const satisfies Record<ProblemCode, number>;

export function refuse(code: ProblemCode, facts: Facts = {}): never {
  throw new ProblemError(code, facts);
}

export const refuseUntil = (seconds: number): never =>
  refuse("rate_limited", { count: Math.ceil(seconds / 60), seconds: Math.ceil(seconds) });

export const refuseUntilTomorrow = (): never => refuseUntil((DAY - (Date.now() % DAY)) / SECOND);

export const problemOf = (error: unknown): Problem | undefined =>
  error instanceof ProblemError ? { code: error.code, facts: error.facts, cause: error.cause } : undefined;

/** Gives a refusal to a caller that handles it itself. Any other error is thrown on. */
export function refusalIn(error: unknown): Problem {
  const problem = problemOf(error);
  if (!problem) throw error;
  return problem;
}

const UNAVAILABLE = "Nothing can be stored just now";

/** This is no problem but an error, since an object that calls another would take a problem for a final answer. */
export const unavailable = (): Error => new Error(UNAVAILABLE);

/** Only its message survives an error's way out of an object. */
const says = (error: unknown, pattern: RegExp): boolean =>
  error instanceof Error && (pattern.test(error.message) || says(error.cause, pattern));

/** Cloudflare names its free tier when one of the day's quotas is spent. */
export const isQuotaSpent = (error: unknown): boolean => says(error, /free tier/i);

/** During a deploy, a call may meet an object of another release, which lacks the method. */
export const isUnavailable = (error: unknown): boolean =>
  isQuotaSpent(error) || says(error, new RegExp(`${UNAVAILABLE}|does not implement the method`));

export const refuseMoreGames = (): never => refuse("too_many_games", { count: MAX_GAMES_IN_PROGRESS });

export function requireRoomForComputer(computerGames = 0): void {
  if (computerGames >= MAX_COMPUTER_GAMES) refuse("too_many_computer_games", { count: MAX_COMPUTER_GAMES });
}
