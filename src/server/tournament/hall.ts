// Who has a live event in view. Its sockets hear each change, and say whose they are.

import * as z from "zod";
import { SECOND } from "../../game/limits.ts";
import type { Sockets } from "../objects/sockets.ts";

/** A page pings well within this, and a program that has no socket reads the table as often. */
const PRESENCE_LASTS = 10 * SECOND;
const MAX_SOCKETS = 500;
const MAX_MESSAGE = 256;

const AuthMessage = z.object({ type: z.literal("auth"), token: z.string(), visible: z.boolean().default(true) });

export function readAuth(message: string | ArrayBuffer): z.output<typeof AuthMessage> | undefined {
  try {
    return typeof message === "string" && message.length <= MAX_MESSAGE
      ? AuthMessage.parse(JSON.parse(message))
      : undefined;
  } catch {
    return undefined;
  }
}

/** What a socket carries once it has shown a key. It outlives hibernation. */
interface Label {
  player: string;
  visible: boolean;
  at: number;
}

const labelOf = (socket: WebSocket): Label | null => socket.deserializeAttachment();

const messageOf = (tournament: string): string =>
  `{"type":"tournament","now":${Date.now()},"tournament":${tournament}}`;

export class Hall {
  readonly #sockets: Sockets;
  readonly #readAt = new Map<string, number>();
  #told = "";

  constructor(sockets: Sockets) {
    this.#sockets = sockets;
  }

  /** When it is full, the oldest spectator makes way. */
  accept(tournament: string): Response {
    const all = this.#sockets.all();
    if (all.length >= MAX_SOCKETS) {
      const spectators = all.filter((socket) => !labelOf(socket));
      const crowd = spectators.length > 0 ? spectators : all;
      this.#sockets.makeRoom(crowd, crowd.length, "crowded");
    }
    return this.#sockets.accept(messageOf(tournament));
  }

  /** `show` is called only if anyone listens. */
  tell(show: () => string): void {
    const tournament = this.#sockets.count > 0 ? show() : "";
    if (tournament && tournament !== this.#told) this.#sockets.broadcast(messageOf(tournament));
    this.#told = tournament;
  }

  noteSocket(socket: WebSocket, player: string, visible: boolean): void {
    socket.serializeAttachment({ player, visible, at: Date.now() } satisfies Label);
    // A socket says more exactly than a reading when its page has gone.
    this.#readAt.delete(player);
  }

  noteReading(player: string): void {
    if (!this.#sockets.all().some((socket) => labelOf(socket)?.player === player)) this.#readAt.set(player, Date.now());
  }

  /** The ids of the players who have it in view. */
  get present(): Set<string> {
    const since = Date.now() - PRESENCE_LASTS;
    const watching = this.#sockets.all().flatMap((socket) => {
      const label = labelOf(socket);
      return label?.visible && Math.max(label.at, this.#sockets.pingedAt(socket)) > since ? label.player : [];
    });
    return new Set([...watching, ...[...this.#readAt].flatMap(([player, at]) => (at > since ? player : []))]);
  }
}
