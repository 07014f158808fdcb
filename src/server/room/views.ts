// What a room shows, and to whom.

import type { ExploredView } from "../../api/explored.ts";
import type { SeatLink, SeatView } from "../../api/index.ts";
import { type Json, toJson } from "../../api/json.ts";
import type { Color } from "../../engine/index.ts";
import { opponent } from "../../engine/index.ts";
import { gameAsSeen, isMuted } from "../../game/avoidance.ts";
import type { Explored } from "../../game/explored.ts";
import { HOUR, SECOND } from "../../game/limits.ts";
import type { Match } from "../../game/match.ts";
import { openInvite } from "../../game/seats.ts";
import type { Step } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { viewOf } from "../../game/view.ts";
import type { SeatContext } from "../channels/channel.ts";
import { channelViews } from "../channels/list.ts";
import type { Env } from "../env.ts";
import { inviteLink, seatLink } from "../links.ts";
import type { Snapshot } from "../objects/shapes.ts";
import { avoidanceOf } from "./avoiding.ts";
import { chatFor, messagesFor, unreadCount } from "./messages.ts";
import { isWatching } from "./sockets.ts";
import { type MailedInvite, noteIn, type RoomState, type RoomStore } from "./state.ts";

/** Listing the legal moves is most of a view's cost, so each match is looked at once. A match never changes. */
const views = new WeakMap<Match, { game: Game; json?: Json<Game> }>();

export function gameOf(match: Match): Game {
  if (!views.has(match)) views.set(match, { game: viewOf(match) });
  return views.get(match)!.game;
}

/** The game as one seat's lists and notifications show it. */
export const gameFor = (state: RoomState, color: Color): Game =>
  gameAsSeen(gameOf(state.match), color, avoidanceOf(state, color));

export function gameJsonOf(match: Match): Json<Game> {
  const game = gameOf(match);
  const view = views.get(match)!;
  view.json ??= toJson(game);
  return view.json;
}

/** Keeps the view that a step's last event has at hand. */
export function keepView({ match, events }: Step): void {
  const game = events.at(-1)?.game;
  if (game?.version === match.version) views.set(match, { game });
}

/** `unavailable` says that the room cannot take a move just now. */
export function snapshotOf(match: Match, unavailable: boolean): Snapshot {
  const { version, finishedAt, offer, rematch } = match;
  if (unavailable && finishedAt === null) {
    return { json: toJson({ ...gameOf(match), unavailable }), version, finishedAt, settled: false, unavailable };
  }
  // An offer of a rematch never lapses, so after a while it stops counting.
  const settled = finishedAt !== null && (!offer || Date.now() - finishedAt > HOUR) && rematch?.ready !== false;
  return { json: gameJsonOf(match), version, finishedAt, settled };
}

export const linkTo = ({ origin, match }: RoomState, color: Color): SeatLink =>
  seatLink(origin, match.id, color, match.seats[color]!.token);

/** A seat as its notifications need it. */
export function seatContextOf(store: RoomStore, color: Color): SeatContext {
  const state = store.requireState();
  return {
    game: gameFor(state, color),
    color,
    token: state.match.seats[color]!.token,
    messages: messagesFor(store, state, color),
    avoidance: avoidanceOf(state, color),
    watching: isWatching(store.sockets, color),
  };
}

/** Those that stand for the invite that is open now. */
export const mailedInvitesOf = ({ match, mailedInvites = [] }: RoomState): MailedInvite[] =>
  mailedInvites.filter(({ invite }) => invite === openInvite(match));

export function seatViewOf(store: RoomStore, color: Color, env: Env): SeatView {
  const state = store.requireState();
  const { match, origin, subscribers, owners } = state;
  const { lines, vacationLeft, news } = match.seats[color]!;
  const avoidance = avoidanceOf(state, color);
  const invite = openInvite(match);
  const note = noteIn(store, color);
  const next = match.rematch?.ready ? match.rematch : undefined;
  const nextToken = next?.tokens[color];
  return {
    color,
    invite: invite ? inviteLink(origin, match.id, invite) : null,
    mailedInvites: invite ? mailedInvitesOf(state).map(({ address, status }) => ({ address, status })) : undefined,
    conditionals: lines,
    note: note.text,
    noteRevision: note.revision,
    messages: chatFor(store, state, color),
    unread: unreadCount(state, color),
    news,
    opponentMuted: isMuted(avoidance),
    opponentMutedAs: avoidance.mutedAs,
    opponentBlocked: avoidance.blocked || undefined,
    vacationLeft: Math.floor(vacationLeft / SECOND),
    rematch: nextToken ? { id: next.id, ...seatLink(origin, next.id, opponent(color), nextToken) } : null,
    hasPlayer: !!owners[color],
    ...channelViews(subscribers[color].subscriptions, env),
  };
}

export const exploredView = ({ after, lines, revision }: Explored): ExploredView => ({ after, lines, revision });
