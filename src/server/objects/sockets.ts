/** Why a socket is closed. The name travels as the reason. */
const CLOSE_CODES = {
  done: 1000,
  badMessage: 1008,
  tooLarge: 1009,
  closed: 1012,
  crowded: 1013,
  unauthorized: 4401,
  replaced: 4409,
  removed: 4410,
} as const;

export type CloseReason = keyof typeof CLOSE_CODES;

const isOpen = (socket: WebSocket): boolean => socket.readyState === WebSocket.OPEN;

/** An object's WebSockets, which stay open while it hibernates. Each is tagged with the time when it came. */
export class Sockets {
  readonly #context: DurableObjectState;

  constructor(context: DurableObjectState) {
    this.#context = context;
  }

  /** The open sockets: all of them, or those that were accepted with a tag. */
  all(tag?: string): WebSocket[] {
    return this.#context.getWebSockets(tag).filter(isOpen);
  }

  /** The open sockets that pass a test. It is quicker than filtering `all`, which asks the runtime about each. */
  where(isChosen: (socket: WebSocket) => boolean): WebSocket[] {
    return this.#context.getWebSockets().filter((socket) => isChosen(socket) && isOpen(socket));
  }

  /** Sockets that are still closing count too, as they do against Cloudflare's own limit. */
  get count(): number {
    return this.#context.getWebSockets().length;
  }

  /** Opens a socket, and sends it a first message. */
  accept(message: string, ...tags: string[]): Response {
    const { 0: client, 1: server } = new WebSocketPair();
    this.#context.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    this.#context.acceptWebSocket(server, [String(Date.now()), ...tags]);
    server.send(message);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** When a socket last sent a ping, which the runtime answers without waking the object; 0 if it never has. */
  pingedAt(socket: WebSocket): number {
    return this.#context.getWebSocketAutoResponseTimestamp(socket)?.getTime() ?? 0;
  }

  broadcast(message: string, sockets = this.all()): void {
    for (const socket of sockets) {
      try {
        socket.send(message);
      } catch {
        // The socket closed a moment ago, which must not fail the change that it was to hear of.
      }
    }
  }

  close(reason: CloseReason, sockets = this.all()): void {
    for (const socket of sockets) socket.close(CLOSE_CODES[reason], reason);
  }

  /** Closes the oldest of these sockets, so that one more fits within `limit`. */
  makeRoom(sockets: WebSocket[], limit: number, reason: CloseReason): void {
    const cameAt = (socket: WebSocket): number => Number(this.#context.getTags(socket)[0]);
    this.close(reason, sockets.toSorted((a, b) => cameAt(b) - cameAt(a)).slice(limit - 1));
  }
}
