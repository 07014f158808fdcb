import type { Game, SeatLink, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Watcher } from "./live.ts";
import type { SavedSeat } from "./seats.ts";

export interface SessionState {
  game?: Game;
  /** Missing for a spectator. */
  me?: SavedSeat;
  seat?: SeatView;
  /** A link's token is checked before it is kept, so that an old link cannot push out a good one. */
  unchecked?: string;
  online: boolean;
  /** Why there is no game to show. */
  gone?: string;
  notice?: string;
}

export interface SeatSearch {
  game: Game;
  /** The tokens that the game has refused. */
  refused: ReadonlySet<string>;
  /** The side that this tab has held, if any. */
  held?: Color;
}

/** The player's seat, or why they have it no longer. Neither, for a spectator. */
export interface Finding {
  seat?: SavedSeat;
  why?: string;
}

export interface SessionEffects {
  /** Looks among the games of this browser's player. */
  findSeat(search: SeatSearch): Promise<Finding>;
  /** Gives a seat that has no player to this browser's. */
  takeIn(seat: SavedSeat): void;
  readGame(): Promise<Game>;
  readSeat(seat: Omit<SavedSeat, "color">): Promise<SeatView>;
  /** Repeats a replacement of the link whose answer was lost, if there is one. */
  resumeReplacement(token: string): Promise<SeatLink> | undefined;
  watch(watcher: Omit<Watcher, "url" | "lang">): () => void;
  /** Puts a token in the page's address, or takes it out. */
  showToken(token: string | undefined): void;
}

/** A call to one of the game's routes, given what names the game and the seat. */
export type SeatRequest<Answer> = (asSeat: { params: { id: string }; token: string }) => Promise<Answer>;

export interface SessionActions {
  /** Makes a request as this seat. */
  request<Answer>(send: SeatRequest<Answer>): Promise<Answer>;
  /** The same, and shows the game that comes back. */
  changeGame(send: SeatRequest<Game>): Promise<void>;
  /** The same, and shows the seat that comes back. */
  changeSeat(send: SeatRequest<SeatView>): Promise<void>;
  /** The same, and takes the new token that comes back. */
  changeLink(send: SeatRequest<SeatLink>): Promise<void>;
  /** Takes a token that is known to work. */
  sitDown(link: Pick<SeatLink, "color" | "token">): void;
  refresh(): Promise<void>;
}

export interface SessionStore {
  state(): SessionState;
  actions: SessionActions;
  /** Follows the game and the other tabs, and tells of each new state. Returns the function that stops it. */
  start(listener: (state: SessionState) => void): () => void;
}
