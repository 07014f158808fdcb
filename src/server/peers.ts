// All that the objects ask of each other. They call both ways, so each depends on this file and not on the others.

import type { SeatView } from "../api/index.ts";
import type { Color } from "../engine/index.ts";
import type { Forfeit } from "../game/ending.ts";
import type { SeatContext } from "./channels/channel.ts";
import type { Subscriptions } from "./channels/list.ts";
import type { Notification } from "./channels/notifications.ts";
import type { TournamentNotification } from "./channels/tournament-notifications.ts";
import type { Env } from "./env.ts";
import { type CallOptions, INTERNAL, type Remote, remote } from "./objects/rpc.ts";
import type { Ending, NewGame, Owner, PlayerStatus, SeatStatus, Snapshot } from "./objects/shapes.ts";
import type { Person } from "./people.ts";

/** Any method may answer at once or later. */
type Answer<Value = void> = Value | Promise<Value>;

/** A seat with its secrets, for a caller that checks some secret other than its token. */
export interface SeatWithSecrets extends Pick<SeatContext, "game" | "color" | "token"> {
  subscriptions: Subscriptions;
  owner: Person | undefined;
  /** The ids of the last requests that its room carried out. */
  requests: string[];
}

/** The same with its chat. `allMessages` also has those that the seat has muted, which an earlier mail may have quoted. */
export type SeatWithMessages = SeatWithSecrets & SeatContext & { allMessages: SeatContext["messages"] };

/** `addsGame` says that the player has one more game in progress. */
export type AttachedSeat = Pick<SeatView, "color" | "rematch"> & { addsGame: boolean };

export interface RoomPeer {
  start(game: NewGame): Answer;
  read(): Answer<Snapshot>;
  forfeit(color: Color, why: Forfeit): Answer<Ending | undefined>;
  seats: {
    attach(token: string, owner: Owner, isBelowLimit: boolean): Answer<AttachedSeat>;
    syncPlayer(color: Color, status: PlayerStatus): Answer;
    forgetRematchToken(color: Color): Answer;
    withSecrets(): Answer<SeatWithSecrets[]>;
    withMessages(): Answer<SeatWithMessages[]>;
  };
}

/** What began a game hears how it goes: a player for their challenge, or a tournament for its edition. */
export interface GameSource {
  gameEnded(source: string, ending: Ending): Answer;
  /** A restored room says that its game is still being played. */
  gameGoesOn(source: string, game: string): Answer;
}

export interface PlayerPeer {
  account: { status(player: string): Answer<PlayerStatus> };
  games: { syncSeat(player: string, seat: SeatStatus): Answer<PlayerStatus> };
  challenges: GameSource;
  notifications: {
    /** `covered` has the destinations that the seat's own channels have told already. */
    fromRoom(notification: Notification, seat: SeatContext, options: { id: string; covered: string[] }): Answer;
    fromTournament(notification: TournamentNotification, id: string, organiser: string | undefined): Answer;
  };
}

export interface TournamentPeer extends GameSource {
  syncPlayer(status: PlayerStatus): Answer;
}

export const peerRoom = (env: Env, id: string): Remote<RoomPeer> => remote(env.ROOMS, id, INTERNAL);

export const peerPlayer = (env: Env, id: string, options?: CallOptions): Remote<PlayerPeer> =>
  remote(env.PLAYERS, id, { ...INTERNAL, ...options });

export const peerTournament = (env: Env, id: string): Remote<TournamentPeer> => remote(env.TOURNAMENTS, id, INTERNAL);
