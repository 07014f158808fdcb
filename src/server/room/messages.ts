// The two players' messages, and how many of them each has yet to read. Neither is told what the other has read.

import type { Message } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import { isMuted } from "../../game/avoidance.ts";
import { MAX_MESSAGES } from "../../game/limits.ts";
import type { Document } from "../objects/storage.ts";
import { avoidanceOf } from "./avoiding.ts";
import { MESSAGES, messagesIn, type RoomState, type RoomStore, type RoomTransaction } from "./state.ts";

type Documents = Pick<RoomStore, "documents">;

/** The messages that were unread when this rematch began. Only the one whom they are for sees them here. */
const CARRIED: Document<Message[]> = { name: "carried messages", format: 4, keptInMemory: true };

export function addMessages(tx: RoomTransaction, said: Message[]): void {
  const { state, documents } = tx;
  documents.write(MESSAGES, [...messagesIn(tx), ...said]);
  for (const { by } of said) countUnread(state, opponent(by));
}

function countUnread(state: RoomState, color: Color): void {
  state.unread = { ...state.unread, [color]: (state.unread?.[color] ?? 0) + 1 };
}

export function carryMessages({ state, documents }: RoomTransaction, messages: Message[]): void {
  documents.write(CARRIED, messages);
  for (const { by } of messages) countUnread(state, opponent(by));
}

/** A muted message is stored and shown to its sender as usual, so that they cannot tell. */
export function messagesFor(store: Documents, state: RoomState, color: Color): Message[] {
  const messages = messagesIn(store);
  return isMuted(avoidanceOf(state, color)) ? messages.filter(({ by }) => by === color) : messages;
}

/** The same, after those that have followed the seat from the game before. */
export function chatFor(store: Documents, state: RoomState, color: Color): Message[] {
  const mayHaveCarried = state.match.previous && !isMuted(avoidanceOf(state, color));
  const carried = (mayHaveCarried && store.documents.read(CARRIED)) || [];
  return [...carried.filter(({ by }) => by !== color), ...messagesFor(store, state, color)];
}

export const unreadCount = (state: RoomState, color: Color): number =>
  isMuted(avoidanceOf(state, color)) ? 0 : (state.unread?.[color] ?? 0);

function unreadBy(store: Documents, state: RoomState, color: Color): Message[] {
  const count = unreadCount(state, color);
  return count > 0
    ? chatFor(store, state, color)
        .filter(({ by }) => by !== color)
        .slice(-count)
    : [];
}

/** Says whether that has changed anything. */
export function markRead(tx: RoomTransaction, color: Color, until: string): boolean {
  const unread = unreadBy(tx, tx.state, color);
  const left = unread.filter(({ at }) => Date.parse(at) > Date.parse(until)).length;
  if (left < unread.length) tx.state.unread = { ...tx.state.unread, [color]: left };
  return left < unread.length;
}

/** The unread messages as the rematch has them, where the players have changed colours. */
export const unreadForRematch = (store: Documents, state: RoomState): Message[] =>
  COLORS.flatMap((color) =>
    unreadBy(store, state, color)
      .slice(-MAX_MESSAGES)
      .map((message) => ({ ...message, by: color, ply: 0 })),
  );
