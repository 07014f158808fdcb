// The types of the API's answers. This is all that the pages know of the server.
import type { Color } from "../engine/index.ts";
import type { Game } from "../game/view.ts";

export type { Game };

export interface Link {
  token: string;
  url: string;
}

export type SeatLink = Link & { color: Color };

export interface Joined {
  game: Game;
  seat: SeatLink;
}

export type Created = Joined & { invite: Link };

export interface Message {
  by: Color;
  text: string;
  ply: number;
  at: string;
}

export type ChannelKind = "webhook" | "email" | "push";
export type WebhookFormat = "standard" | "discord" | "slack";

export interface Failure {
  cause: "status" | "timeout" | "network" | "mail" | "unsubscribed";
  /** The destination's HTTP status. */
  status?: number;
}

export interface ChannelHealth {
  enabled: boolean;
  /** How the last delivery went, and since when deliveries have gone that way. */
  last: { ok: boolean; since: string; failure?: Failure } | null;
  /** Events lost to a full backlog. */
  dropped: number;
}

export interface SeatView {
  color: Color;
  invite: Link | null;
  conditionals: string[][];
  messages: Message[];
  /** In seconds. */
  vacationLeft: number;
  rematch: (SeatLink & { id: string }) | null;
  canEmail: boolean;
  webhook: (ChannelHealth & { host: string; format: WebhookFormat }) | null;
  email: (ChannelHealth & { address: string; confirmed: boolean; remindersOnly: boolean }) | null;
  push: ChannelHealth | null;
}

export type LiveMessage = { type: "game"; game: Game } | { type: "seat"; seat: SeatView };

export interface ArchivePage {
  games: Pick<Game, "id" | "players" | "result" | "ply" | "finishedAt">[];
  next: string | null;
}
