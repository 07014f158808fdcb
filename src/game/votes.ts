// How a crowd chooses its move. A vote runs on the turn's timer, so an outage is given back to it as to a clock.

import { excerpt } from "../engine/errors.ts";
import { formatMove, parseMove } from "../engine/index.ts";
import { positionOf } from "./history.ts";
import { MAX_MOVES_IN_TALLY, MAX_VOTES, SECOND } from "./limits.ts";
import { type Ballot, type Crowd, isCrowdsTurn } from "./match.ts";
import { playMove } from "./moves.ts";
import { orRefuse, refuse } from "./problem.ts";
import type { Step } from "./step.ts";
import { tallyOf } from "./tally.ts";

/** `voter` and `network` are hashes, which mean nothing outside this turn. */
export interface VoteRequest {
  voter: string;
  network: string;
  move: string;
  ply: number;
}

function requireOpenVote(step: Step, ply: number): Crowd {
  const crowd = step.match.crowd ?? refuse("not_allowed");
  step.requireCurrent({ ply, takebacks: 0 });
  return isCrowdsTurn(step.match) ? crowd : refuse("not_your_turn");
}

function requireRoomForVoter({ ballots, votesPerNetwork }: Crowd, network: string): void {
  if (ballots.filter(([, from]) => from === network).length >= votesPerNetwork)
    refuse("too_many_votes", { count: votesPerNetwork });
  if (ballots.length >= MAX_VOTES) refuse("vote_full", { count: MAX_VOTES });
}

/** A voter's second vote replaces their first. */
export function vote(step: Step, { voter, network, move: text, ply }: VoteRequest): void {
  const { match, now } = step;
  const crowd = requireOpenVote(step, ply);
  const position = positionOf(match);
  const move = formatMove(
    position,
    orRefuse("illegal_move", { move: excerpt(text) }, () => parseMove(position, text)),
  );
  const earlier = crowd.ballots.find(([known]) => known === voter);
  if (!earlier) requireRoomForVoter(crowd, network);
  const proposed = crowd.proposed.includes(move) ? crowd.proposed : [...crowd.proposed, move];
  const ballot: Ballot = [voter, earlier?.[1] ?? network, proposed.indexOf(move)];
  if (earlier?.[2] === ballot[2]) return;
  match.crowd = { ...crowd, proposed, ballots: [...crowd.ballots.filter((other) => other !== earlier), ballot] };
  const left = (crowd.seconds ?? 0) * SECOND;
  if (left) match.timer ??= { from: now, left, allotted: left, reminders: 0 };
  step.publish();
}

/** Plays the leading move, and forgets the voters. */
export function closeVote(step: Step, ply: number): void {
  const crowd = requireOpenVote(step, ply);
  const tally = tallyOf(crowd).slice(0, MAX_MOVES_IN_TALLY);
  const { move } = tally[0] ?? refuse("no_votes");
  step.match.crowd = { ...crowd, proposed: [], ballots: [], tallies: [...crowd.tallies, tally] };
  playMove(step, crowd.color, { move, ply, takebacks: 0 });
}
