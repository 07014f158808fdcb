// Who may listen to a room. Anyone hears the game, and a socket that shows a seat's token hears that seat too.

import type { SeatView } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import type { CloseReason, Sockets } from "../objects/sockets.ts";

export const MAX_SOCKETS = 2000;
/** A seat shows its token only once it is connected. So a full room lets in this many more, and the oldest make way. */
export const SPARE_SOCKETS = 100;
export const SOCKETS_A_SEAT = 20;
const MAX_SOCKET_MESSAGE = 256;

interface Auth {
  token: string;
  /** A page says whether it is in view, and says so again when that changes. */
  visible?: boolean;
}

/** The token in a socket's `auth` message, or why the socket must close. */
export function readAuth(message: string | ArrayBuffer): Auth | { close: CloseReason } {
  const size = typeof message === "string" ? message.length : message.byteLength;
  if (size > MAX_SOCKET_MESSAGE) return { close: "tooLarge" };
  try {
    const { type, token, visible } = JSON.parse(String(message));
    if (type === "auth" && typeof token === "string")
      return typeof visible === "boolean" ? { token, visible } : { token };
  } catch {
    // It is refused like any other stray message.
  }
  return { close: "badMessage" };
}

export const gameMessage = (gameJson: string): string => `{"type":"game","now":${Date.now()},"game":${gameJson}}`;

export const seatMessage = (seat: SeatView): string => JSON.stringify({ type: "seat", seat });

/** A socket carries its seat's colour once it has shown the token, and after that whether it is in view, if it says. */
const labelOf = (socket: WebSocket): string => socket.deserializeAttachment() ?? "";

export const socketsOf = (sockets: Sockets, color: Color): WebSocket[] =>
  sockets.all().filter((socket) => labelOf(socket).startsWith(color));

export const isPresent = (sockets: Sockets, color: Color): boolean =>
  socketsOf(sockets, color).some((socket) => !labelOf(socket).endsWith("hidden"));

export const isSeated = (socket: WebSocket): boolean => labelOf(socket) !== "";

/** Tells each seat's pages whether the opponent is there. The sockets alone know it, so nothing is stored. */
export function tellPresence(sockets: Sockets): void {
  for (const color of COLORS) {
    const pages = socketsOf(sockets, color).filter((socket) => labelOf(socket) !== color);
    if (pages.length === 0) continue;
    sockets.broadcast(JSON.stringify({ type: "presence", opponent: isPresent(sockets, opponent(color)) }), pages);
  }
}

export const isWatching = (sockets: Sockets, color: Color): boolean => socketsOf(sockets, color).length > 0;

export function acceptSpectator(sockets: Sockets, gameJson: string): Response {
  if (sockets.count < MAX_SOCKETS) return sockets.accept(gameMessage(gameJson));
  const spectators = sockets.all("spare").filter((socket) => !isSeated(socket));
  sockets.makeRoom(spectators, SPARE_SOCKETS, "crowded");
  return sockets.accept(gameMessage(gameJson), "spare");
}

export function seatSocket(sockets: Sockets, socket: WebSocket, seat: SeatView, visible?: boolean): void {
  const others = socketsOf(sockets, seat.color).filter((other) => other !== socket);
  sockets.makeRoom(others, SOCKETS_A_SEAT, "crowded");
  socket.serializeAttachment(visible === undefined ? seat.color : `${seat.color} ${visible ? "visible" : "hidden"}`);
  sockets.broadcast(seatMessage(seat), [socket]);
  tellPresence(sockets);
}
