import type { HeldSeat } from "./state.ts";
import { isInProgress } from "./store.ts";

const MAX_SOCKETS = 10;

const CLOSE = { badMessage: 1008, unauthorized: 4401, replaced: 4409 } as const;

const gamesMessage = (seats: HeldSeat[]): string =>
  JSON.stringify({ type: "games", playing: seats.filter(isInProgress).map(({ id }) => id) });

/** A player's hibernating sockets, which say only which games are in progress. Each carries when it was opened. */
export class PlayerSockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
  }

  #open(): WebSocket[] {
    return this.#state.getWebSockets().filter((socket) => socket.readyState === WebSocket.OPEN);
  }

  /** The oldest gives way, so that connections which died unnoticed lock nobody out. */
  accept(seats: HeldSeat[]): Response {
    const newestFirst = this.#open().sort((a, b) => b.deserializeAttachment() - a.deserializeAttachment());
    this.close("replaced", newestFirst.slice(MAX_SOCKETS - 1));
    const { 0: client, 1: server } = new WebSocketPair();
    this.#state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    this.#state.acceptWebSocket(server);
    server.serializeAttachment(Date.now());
    server.send(gamesMessage(seats));
    return new Response(null, { status: 101, webSocket: client });
  }

  tell(seats: HeldSeat[]): void {
    for (const socket of this.#open()) {
      try {
        socket.send(gamesMessage(seats));
      } catch {
        // It closed a moment ago, which must not fail a room's report.
      }
    }
  }

  close(why: keyof typeof CLOSE, sockets = this.#open()): void {
    for (const socket of sockets) socket.close(CLOSE[why], why);
  }
}
