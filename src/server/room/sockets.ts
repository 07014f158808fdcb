import type { SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";

export const MAX_SOCKETS = 2000;
/** A seat shows its token only once connected, so a full room still lets everyone in, to places that the next comers take. */
export const SPARE_SOCKETS = 100;
export const SOCKETS_A_SEAT = 20;
const SPARE = "spare";
const MAX_SOCKET_MESSAGE = 256;

export const CLOSE = {
  done: 1000,
  badMessage: 1008,
  tooLarge: 1009,
  crowded: 1013,
  unauthorized: 4401,
  removed: 4410,
} as const;

export const gameMessage = (gameJson: string): string => `{"type":"game","game":${gameJson}}`;

/** The token in a socket's `auth` message, or why the socket must close. */
export function readAuth(message: string | ArrayBuffer): { token: string } | { close: keyof typeof CLOSE } {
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

function send(socket: WebSocket, message: string): void {
  try {
    socket.send(message);
  } catch {
    // It closed a moment ago, which must not fail the move.
  }
}

/** The room's hibernating sockets. Each is tagged with when it came, and a seat's carries its colour. */
export class Sockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
  }

  #open(tag?: string): WebSocket[] {
    return this.#state.getWebSockets(tag).filter((socket) => socket.readyState === WebSocket.OPEN);
  }

  #of(color: Color): WebSocket[] {
    return this.#open().filter((socket) => socket.deserializeAttachment() === color);
  }

  /** Closes the oldest of these, so that one more fits in so many places. */
  #makeRoom(sockets: WebSocket[], places: number): void {
    const cameAt = (socket: WebSocket): number => Number(this.#state.getTags(socket)[0]);
    const newestFirst = sockets.sort((a, b) => cameAt(b) - cameAt(a));
    for (const socket of newestFirst.slice(places - 1)) socket.close(CLOSE.crowded, "crowded");
  }

  accept(gameJson: string): Response {
    const isFull = this.#state.getWebSockets().length >= MAX_SOCKETS;
    if (isFull)
      this.#makeRoom(
        this.#open(SPARE).filter((socket) => !socket.deserializeAttachment()),
        SPARE_SOCKETS,
      );
    const { 0: client, 1: server } = new WebSocketPair();
    this.#state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    this.#state.acceptWebSocket(server, [String(Date.now()), ...(isFull ? [SPARE] : [])]);
    server.send(gameMessage(gameJson));
    return new Response(null, { status: 101, webSocket: client });
  }

  seat(socket: WebSocket, view: SeatView): void {
    this.#makeRoom(
      this.#of(view.color).filter((other) => other !== socket),
      SOCKETS_A_SEAT,
    );
    socket.serializeAttachment(view.color);
    send(socket, JSON.stringify({ type: "seat", seat: view }));
  }

  isWatching(color: Color): boolean {
    return this.#of(color).length > 0;
  }

  tellEveryone(gameJson: string): void {
    const message = gameMessage(gameJson);
    for (const socket of this.#open()) send(socket, message);
  }

  tellSeat(color: Color, seatJson: string): void {
    for (const socket of this.#of(color)) send(socket, `{"type":"seat","seat":${seatJson}}`);
  }

  close(why: keyof typeof CLOSE, color?: Color): void {
    for (const socket of color ? this.#of(color) : this.#open()) socket.close(CLOSE[why], why);
  }
}
