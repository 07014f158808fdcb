import type { SeatView } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";

export const MAX_SOCKETS = 2000;
export const MAX_SOCKET_MESSAGE = 256;

export const CLOSE = { done: 1000, badMessage: 1008, tooLarge: 1009, unauthorized: 4401, removed: 4410 } as const;

export const gameMessage = (gameJson: string): string => `{"type":"game","game":${gameJson}}`;

function send(socket: WebSocket, message: string): void {
  try {
    socket.send(message);
  } catch {
    // It closed a moment ago, which must not fail the move.
  }
}

/** The room's hibernating sockets. A seat's socket carries its colour. */
export class Sockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
  }

  #open(): WebSocket[] {
    return this.#state.getWebSockets().filter((socket) => socket.readyState === WebSocket.OPEN);
  }

  #of(color: Color): WebSocket[] {
    return this.#open().filter((socket) => socket.deserializeAttachment() === color);
  }

  get full(): boolean {
    return this.#state.getWebSockets().length >= MAX_SOCKETS;
  }

  accept(gameJson: string): Response {
    const { 0: client, 1: server } = new WebSocketPair();
    this.#state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    this.#state.acceptWebSocket(server);
    server.send(gameMessage(gameJson));
    return new Response(null, { status: 101, webSocket: client });
  }

  seat(socket: WebSocket, view: SeatView): void {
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

  /** Makes a change, and tells only the seats whose view it altered: a message would betray the other's secret. */
  tellingSeats(viewOf: (color: Color) => SeatView, change: () => void): void {
    const watched = COLORS.filter((color) => this.isWatching(color));
    const old = watched.map((color) => JSON.stringify(viewOf(color)));
    change();
    watched.forEach((color, index) => {
      const seat = JSON.stringify(viewOf(color));
      if (seat !== old[index]) for (const socket of this.#of(color)) send(socket, `{"type":"seat","seat":${seat}}`);
    });
  }

  close(why: keyof typeof CLOSE, color?: Color): void {
    for (const socket of color ? this.#of(color) : this.#open()) socket.close(CLOSE[why], why);
  }
}
