// Who may listen to a room. Anyone hears the game, and a socket that shows a seat's token hears that seat too.

import type { SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { CloseReason, Sockets } from "../objects/sockets.ts";

export const MAX_SOCKETS = 2000;
/** A seat shows its token only once it is connected. So a full room lets in this many more, and the oldest make way. */
export const SPARE_SOCKETS = 100;
export const SOCKETS_A_SEAT = 20;
const MAX_SOCKET_MESSAGE = 256;

/** The token in a socket's `auth` message, or why the socket must close. */
export function readAuth(message: string | ArrayBuffer): { token: string } | { close: CloseReason } {
  const size = typeof message === "string" ? message.length : message.byteLength;
  if (size > MAX_SOCKET_MESSAGE) return { close: "tooLarge" };
  try {
    const { type, token } = JSON.parse(String(message));
    if (type === "auth" && typeof token === "string") return { token };
  } catch {
    // It is refused like any other stray message.
  }
  return { close: "badMessage" };
}

export const gameMessage = (gameJson: string): string => `{"type":"game","game":${gameJson}}`;

export const seatMessage = (seat: SeatView): string => JSON.stringify({ type: "seat", seat });

/** A socket carries its seat's colour once it has shown the token. */
export const socketsOf = (sockets: Sockets, color: Color): WebSocket[] =>
  sockets.all().filter((socket) => socket.deserializeAttachment() === color);

export const isWatching = (sockets: Sockets, color: Color): boolean => socketsOf(sockets, color).length > 0;

export function acceptSpectator(sockets: Sockets, gameJson: string): Response {
  if (sockets.count < MAX_SOCKETS) return sockets.accept(gameMessage(gameJson));
  const spectators = sockets.all("spare").filter((socket) => !socket.deserializeAttachment());
  sockets.makeRoom(spectators, SPARE_SOCKETS, "crowded");
  return sockets.accept(gameMessage(gameJson), "spare");
}

export function seatSocket(sockets: Sockets, socket: WebSocket, seat: SeatView): void {
  const others = socketsOf(sockets, seat.color).filter((other) => other !== socket);
  sockets.makeRoom(others, SOCKETS_A_SEAT, "crowded");
  socket.serializeAttachment(seat.color);
  sockets.broadcast(seatMessage(seat), [socket]);
}
