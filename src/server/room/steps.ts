// What follows in a room from a step of its game.

import type { Message } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { COLORS } from "../../engine/index.ts";
import type { Command } from "../../game/commands.ts";
import { NOTHING_EXPLORED } from "../../game/explored.ts";
import type { IdempotentRequest } from "../../game/match.ts";
import { computerOwes, turnOf } from "../../game/match.ts";
import { leapAfter, resumeFromBackup } from "../../game/outage.ts";
import type { Pairing } from "../../game/seats.ts";
import { replaceToken } from "../../game/seats.ts";
import type { GameEvent } from "../../game/step.ts";
import { Step } from "../../game/step.ts";
import { deadlineOf } from "../../game/view.ts";
import { asHeard, whatToSend } from "../channels/preferences.ts";
import type { Subscriber } from "../channels/subscriber.ts";
import { Notifier } from "../channels/subscriber.ts";
import { INDEX_INTERVAL } from "../objects/shapes.ts";
import { randomId, randomToken } from "../secrets.ts";
import { ownersToken } from "./access.ts";
import { avoidanceOf } from "./avoiding.ts";
import { addMessages } from "./messages.ts";
import { hasCome, isWatching } from "./sockets.ts";
import type { NewRoom, RoomState, RoomTransaction } from "./state.ts";
import { exploredBy } from "./state.ts";
import { keepView } from "./views.ts";

export const notifierOf = ({ state, outbox }: RoomTransaction, color: Color): Notifier =>
  new Notifier(state.subscribers[color], outbox, color);

/** Queues a write of the game's rows in the index. If it `canWait`, a quick run of moves shares one write. */
export function reindex({ state, outbox }: RoomTransaction, canWait = false): void {
  const { owners, listing } = state;
  if (!listing && !owners.white && !owners.black) return;
  const now = Date.now();
  const { revision = 0, due: last = 0 } = listing ?? {};
  const queued = outbox.queues.index;
  const due = !canWait ? now : queued ? last : Math.max(now, last + INDEX_INTERVAL);
  state.listing = { ...listing, revision: revision + 1, due, urgent: !canWait };
  if (!queued) outbox.add({ kind: "index" }, { delay: due - now });
  // After an outage the next retry may be an hour away, and the list would show this move as still to make.
  else if (last > due || queued.attempts > 0) outbox.retryNow("index");
}

/** The same, when the game has ended or changed players, or its rows may be of another moment. */
export function relist(tx: RoomTransaction): void {
  reindex(tx);
  if (tx.state.listing) tx.state.listing.isCounted = undefined;
}

/** Tells a seat's own channels of an event, and its player if their channels want it. */
function announce(tx: RoomTransaction, color: Color, event: GameEvent, watching: boolean): void {
  const heard = asHeard({ kind: "event", event, color }, avoidanceOf(tx.state, color));
  if (!heard) return;
  const covered = notifierOf(tx, color).notify(heard, { watching });
  const owner = tx.state.owners[color];
  const notification = owner && whatToSend(heard, { hears: owner.hears, isShared: true });
  if (notification) tx.outbox.add({ kind: "forward", color, player: owner.player, notification, covered });
}

/** A conditional move is played whether or not its author is there. */
const isActOf = (event: GameEvent, color: Color): boolean =>
  "by" in event && event.by === color && !(event.type === "game.moved" && event.conditional);

const messageIn = (event: GameEvent): Message[] =>
  "message" in event && event.message
    ? [{ by: event.by, text: event.message, ply: event.game.ply, at: new Date(event.at).toISOString() }]
    : [];

/** Takes the match that a step made, and queues whatever must leave the room because of it. */
export function applyStep(tx: RoomTransaction, step: Step): void {
  if (!step.changed) return;
  const { state, outbox } = tx;
  const { match, events } = step;
  const before = state.match;
  const hasEnded = match.result && !before.result;
  state.match = match;
  keepView(step);

  const said = events.flatMap(messageIn);
  if (said.length > 0) addMessages(tx, said);
  for (const color of COLORS) {
    const watching = isWatching(tx.sockets, color);
    for (const event of events) announce(tx, color, event, watching);
    const player = state.owners[color]?.player;
    const act = player && events.findLast((event) => isActOf(event, color));
    if (act) state.actedAt = { ...state.actedAt, [color]: act.at };
    if (player && hasEnded) outbox.add({ kind: "syncSeat", color, player });
  }
  if (match.version !== before.version) {
    if (hasEnded) relist(tx);
    else reindex(tx, events.at(-1)?.type === "game.moved" && said.length === 0);
    if (match.result) outbox.add({ kind: "archive" });
  } else if (said.length > 0) reindex(tx);
  if (hasEnded && state.source) {
    const isLate = match.finishedAt! >= (deadlineOf(before) ?? Infinity);
    const neverMet = match.quick === "waiting" && match.result!.reason === "aborted";
    const absent = neverMet ? COLORS.filter((color) => !hasCome(tx.sockets, color, match)) : undefined;
    outbox.add({ kind: "reportEnding", late: isLate ? turnOf(before) : undefined, absent });
  }
  if (computerOwes(match)) outbox.add({ kind: "computer" });
  if (match.rematch && !before.rematch) outbox.add({ kind: "rematch" });
}

/** Runs a rule on the match as the transaction has it, and applies the step. */
export function changeMatch(tx: RoomTransaction, now: number, rule: (step: Step) => void): void {
  const step = new Step(tx.state.match, now);
  rule(step);
  applyStep(tx, step);
}

/** Gives a seat a new link, and ends whatever a thief could have set up with the old one. */
export function renewLink(
  tx: RoomTransaction,
  color: Color,
  now: number,
  salt: string,
  request?: IdempotentRequest,
): void {
  const { state, documents, outbox } = tx;
  state.links = { ...state.links, [color]: { salt } };
  notifierOf(tx, color).removeAll();
  // Explored lines are never played, so a player keeps theirs. With no player, they go with the link.
  const explored = !state.owners[color] && documents.read(exploredBy(color));
  if (explored) documents.write(exploredBy(color), { ...NOTHING_EXPLORED, revision: explored.revision + 1 });
  if (state.match.previous) outbox.add({ kind: "tokenReplaced", color });
  changeMatch(tx, now, (step) => replaceToken(step, color, ownersToken(state, color), request, randomToken()));
}

type WithoutFresh<One> = One extends unknown ? Omit<One, "fresh"> : never;

/** A command as a request gives it. */
export type SeatCommand = WithoutFresh<Command>;

/** The rules are pure, so a command that may agree to a rematch brings the id and the tokens for it. */
export function withRandomValues(command: SeatCommand): Command {
  if (command.type !== "offer" && command.type !== "answer") return command;
  return { ...command, fresh: { id: randomId(), tokens: { white: randomToken(), black: randomToken() } } };
}

/** Takes up a restored game. The site went on during its backup, so D1 and the other objects may be of another moment. */
export function resumeRoom(tx: RoomTransaction, savedAt: number, isArchived: boolean): void {
  const { state, outbox } = tx;
  const { match, listing, source } = state;
  outbox.add({ kind: "register" });
  if (match.result && !isArchived) outbox.add({ kind: "archive" });
  // The backup may lack the rematch, which was made after the rooms before it had been read.
  outbox.clear("rematch");
  if (match.rematch) outbox.add({ kind: "rematch", unlessArchived: true });
  if (source && !match.result) outbox.add({ kind: "reportGoingOn" });
  // Its tournament may be in the backup as it stood before this ending.
  if (source?.kind === "tournament" && match.result) outbox.add({ kind: "reportEnding" });
  if (listing) listing.revision += leapAfter(Date.now() - savedAt);
  relist(tx);
  changeMatch(tx, Date.now(), (step) => resumeFromBackup(step, savedAt));
}

/** The state of a new room, before its seats are given to their players. */
export function firstState(
  step: Step,
  { origin, subscriptions, mutes, source }: Omit<NewRoom, keyof Pairing>,
): RoomState {
  const subscriber = (color: Color): Subscriber => ({ subscriptions: subscriptions?.[color] ?? {} });
  const subscribers = { white: subscriber("white"), black: subscriber("black") };
  return {
    match: step.match,
    subscribers,
    owners: {},
    mutes,
    source,
    origin,
  };
}
