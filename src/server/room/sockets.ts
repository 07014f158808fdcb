// Who may listen to a room. Anyone hears the game, and a socket that shows a seat's token or its player's key hears that seat too.

import * as z from "zod";
import type { SeatView } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import { PRESENCE_LASTS } from "../../game/limits.ts";
import { hasMoved, type Match } from "../../game/match.ts";
import type { SeatAccess } from "../objects/shapes.ts";
import type { CloseReason, Sockets } from "../objects/sockets.ts";
import { isKey } from "../player-key.ts";

export const MAX_SOCKETS = 2000;
/** A seat shows its token only once it is connected. So a full room lets in this many more, and the oldest make way. */
export const SPARE_SOCKETS = 100;
export const SOCKETS_A_SEAT = 20;
const MAX_SOCKET_MESSAGE = 256;

const AuthMessage = z.object({
  type: z.literal("auth"),
  token: z.string(),
  color: z.enum(COLORS).optional(),
  /** A page says whether it is in view, and says so again when that changes. */
  visible: z.boolean().optional().catch(undefined),
});

type Auth = SeatAccess & { visible?: boolean };

/** What a socket's `auth` message shows, or why the socket must close. */
export function readAuth(message: string | ArrayBuffer): Auth | { close: CloseReason } {
  const size = typeof message === "string" ? message.length : message.byteLength;
  if (size > MAX_SOCKET_MESSAGE) return { close: "tooLarge" };
  try {
    const { token, color, visible } = AuthMessage.parse(JSON.parse(String(message)));
    return { secret: token, color, visible };
  } catch {
    return { close: "badMessage" };
  }
}

export const gameMessage = (gameJson: string): string => `{"type":"game","now":${Date.now()},"game":${gameJson}}`;

export const seatMessage = (seat: SeatView): string => JSON.stringify({ type: "seat", seat });

/** What a socket carries once it has opened a seat. It outlives the room's hibernation. */
interface Label {
  color: Color;
  by: "key" | "link";
  visible?: boolean;
  /** When it last showed its secret. */
  at: number;
}

/** A move looks at every socket's label several times, and the runtime would parse it for each. */
const labels = new WeakMap<WebSocket, Label | null>();

function labelOf(socket: WebSocket): Label | null {
  if (!labels.has(socket)) labels.set(socket, socket.deserializeAttachment());
  return labels.get(socket)!;
}

/** A seat's sockets: all of them, or those that showed one kind of secret. */
export const socketsOf = (sockets: Sockets, color: Color, by?: Label["by"]): WebSocket[] =>
  sockets.where((socket) => {
    const label = labelOf(socket);
    return label?.color === color && (!by || label.by === by);
  });

/** A socket can die without closing. So one that says whether it is in view must also have been heard from lately. */
export function isPresent(sockets: Sockets, color: Color, { quick, seats }: Match): boolean {
  if (seats[color]?.computer) return true;
  const since = Date.now() - PRESENCE_LASTS[quick ? "quick" : "slow"];
  return socketsOf(sockets, color).some((socket) => {
    const { visible, at } = labelOf(socket)!;
    return visible === undefined || (visible && Math.max(at, sockets.pingedAt(socket)) > since);
  });
}

/** Whether a quick game need wait no longer for a seat. In a live event a move is enough, since a program may have no socket. */
export const hasCome = (sockets: Sockets, color: Color, match: Match): boolean =>
  isPresent(sockets, color, match) || (!!match.tournament && hasMoved(match, color));

export const isSeated = (socket: WebSocket): boolean => !!labelOf(socket);

/** Tells each seat's pages whether the opponent is there. The sockets alone know it, so nothing is stored. */
export function tellPresence(sockets: Sockets, match: Match): void {
  for (const color of COLORS) {
    const pages = socketsOf(sockets, color).filter((socket) => labelOf(socket)!.visible !== undefined);
    if (pages.length === 0) continue;
    const message = { type: "presence", opponent: isPresent(sockets, opponent(color), match), now: Date.now() };
    sockets.broadcast(JSON.stringify(message), pages);
  }
}

export const isWatching = (sockets: Sockets, color: Color): boolean => socketsOf(sockets, color).length > 0;

export function acceptSpectator(sockets: Sockets, gameJson: string): Response {
  if (sockets.count < MAX_SOCKETS) return sockets.accept(gameMessage(gameJson));
  const spectators = sockets.all("spare").filter((socket) => !isSeated(socket));
  sockets.makeRoom(spectators, SPARE_SOCKETS, "crowded");
  return sockets.accept(gameMessage(gameJson), "spare");
}

export function seatSocket(sockets: Sockets, socket: WebSocket, seat: SeatView, { secret, visible }: Auth): void {
  const others = socketsOf(sockets, seat.color).filter((other) => other !== socket);
  sockets.makeRoom(others, SOCKETS_A_SEAT, "crowded");
  const label: Label = { color: seat.color, by: isKey(secret) ? "key" : "link", visible, at: Date.now() };
  socket.serializeAttachment(label);
  labels.set(socket, label);
  sockets.broadcast(seatMessage(seat), [socket]);
}
