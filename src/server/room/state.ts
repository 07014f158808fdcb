// What a room stores.

import type { Message, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Explored } from "../../game/explored.ts";
import type { Match } from "../../game/match.ts";
import type { Subscriptions } from "../channels/list.ts";
import type { Locale, Notification } from "../channels/notifications.ts";
import type { SendTask, Subscriber } from "../channels/subscriber.ts";
import type { Ending, NewGame, Owner, Source } from "../objects/shapes.ts";
import type { Document } from "../objects/storage.ts";
import type { Store, Transaction } from "../objects/store.ts";

/** An invite that was mailed to one address. */
export interface MailedInvite extends Locale {
  address: string;
  token: string;
  /** The invite that it stands for. It ends when that is replaced. */
  invite: string;
  status: NonNullable<SeatView["mailedInvites"]>[number]["status"];
  /** The replies that it was sent again for. */
  answered?: string[];
  /** The token that the seat had when this address's player took it. */
  seatToken?: string;
}

/** All that a move reads and writes. */
export interface RoomState {
  match: Match;
  subscribers: Record<Color, Subscriber>;
  /** The players whose seats these are. */
  owners: Partial<Record<Color, Owner>>;
  /** The seats that mute their opponent by themselves, with that opponent's name at the time. */
  mutes?: Partial<Record<Color, { name: string }>>;
  /** How many of its opponent's last messages each seat has not read. */
  unread?: Partial<Record<Color, number>>;
  /** What each seat's token is derived with, and the tokens of players whom it has left, which still open it. */
  links?: Partial<Record<Color, { salt: string; formerTokens?: string[] }>>;
  /** When each player's seat last did something itself. It shows that the owner of a challenge is not away. */
  actedAt?: Partial<Record<Color, number>>;
  /** The last vacation for which each clock was paused, until when, and until when the seat had paused it itself. */
  vacationsApplied?: Partial<Record<Color, { id: string; until: number | null; own: number | null }>>;
  /** How the game stands with the index of its players' games, once it has had a player. */
  listing?: {
    /** It grows with every change that a list shows, a new link included. */
    revision: number;
    /** When the last write was due. */
    due: number;
    /** Whether the last change cannot wait for the next write. */
    urgent: boolean;
    /** The game has neither ended nor changed players since its rows were last counted in their scores. */
    isCounted?: true;
  };
  /** A quick game's clocks run, and a seat has a socket. If the room then wakes with none, it has been restarted. */
  hasSockets?: true;
  mailedInvites?: MailedInvite[];
  source?: Source;
  /** The site's address, for links in what the alarm sends. */
  origin: string;
}

/** room/tasks.ts says what each does. */
export type RoomTask =
  | SendTask
  | { kind: "register" }
  | { kind: "index" }
  | { kind: "archive" }
  | { kind: "computer" }
  | { kind: "rematch"; unlessArchived?: true }
  | ({ kind: "reportEnding" } & Pick<Ending, "late" | "absent">)
  | { kind: "reportGoingOn" }
  | { kind: "syncSeat"; color: Color; player: string }
  | { kind: "forward"; color: Color; player: string; notification: Notification; covered: string[] }
  | { kind: "mailInvite"; token: string; isAnswer?: true }
  | { kind: "tokenReplaced"; color: Color };

export type RoomStore = Store<RoomState, RoomTask>;

export type RoomTransaction = Transaction<RoomState, RoomTask>;

/** A rematch also brings each seat's channels and unread messages, and keeps a muted opponent muted. */
export interface NewRoom extends NewGame {
  subscriptions?: Record<Color, Subscriptions>;
  mutes?: RoomState["mutes"];
  unread?: Message[];
}

export const MESSAGES: Document<Message[]> = { name: "messages", format: 2, keptInMemory: true };

export const messagesIn = ({ documents }: Pick<RoomStore, "documents">): Message[] => documents.read(MESSAGES) ?? [];

/** Each seat's explored lines are a document of their own, which a move neither reads nor writes. */
export const exploredBy = (color: Color): Document<Explored> => ({ name: `explored ${color}`, format: 2 });

export interface Note {
  text: string;
  revision: number;
}

export const noteBy = (color: Color): Document<Note> => ({ name: `note ${color}`, format: 4, keptInMemory: true });

export const noteIn = ({ documents }: Pick<RoomStore, "documents">, color: Color): Note =>
  documents.read(noteBy(color)) ?? { text: "", revision: 0 };
