// What is stored of one subscriber's mail, and how each request changes it.

import { DAY, HOUR, MAX_GAMES_IN_PROGRESS, MINUTE } from "../../../game/limits.ts";
import { turnKey } from "../../../game/match.ts";
import { sameSecret } from "../../../game/seats.ts";
import { isTurnOf } from "../../../game/view.ts";
import type { Problem } from "../../../text/problems.ts";
import type { SeatId } from "../../objects/shapes.ts";
import { refuse, refuseUntilTomorrow } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import type { Subscription } from "../channel.ts";
import { HEALTHY, type QueueEditor } from "../channel.ts";
import type { Locale, Notification } from "../notifications.ts";
import type { Command } from "./reply-address.ts";

export interface Email extends Subscription {
  address: string;
  remindersOnly: boolean;
  confirmed: boolean;
  /** It was turned off before it was confirmed. It is kept out of sight, so that the link already sent still works. */
  withdrawn?: boolean;
  /** The confirmation mail carries this. */
  confirmToken: string;
  /** Once the address is confirmed, this confirms it for other games too. */
  proof: string;
  /** The `turnKey` of the last "your turn". For a player, the mode in which the waiting turns were told. */
  announced?: string;
  /** How many of the opponent's messages have been mailed. */
  quoted?: number;
  /** Digests of the last few replies, between spaces, so that a second copy does nothing twice. */
  answered?: string;
  /** Hashes of what stood under the last moves that were asked about, which a "yes" may show to be a footer. */
  suspected?: string[];
  /** The games whose next mail says that a reply's other words were not passed on. */
  wordsLeftIn?: string[];
  /** The day, counted from the epoch, on which it was told that no more replies would be answered. */
  silentOn?: number;
  /** The address that takes this one's place once it is confirmed. */
  next?: Pick<Email, "address" | "confirmToken" | "proof"> & { hasFailed?: boolean };

  // The rest is a player's alone.
  /** Whether one mail a day takes the place of the others. A seat has neither value. */
  digest?: boolean;
  /** The game on whose page the address was typed, to which confirming it leads back. */
  game?: string;
  /** When the digest that is queued goes. */
  digestDue?: number;
  /** `quoted` for each seat, by game and colour, latest last. */
  quotedIn?: Record<string, number>;
  /** The games that were unsubscribed from. */
  stopped?: string[];
  /** What "Mail me my link" sent. */
  recovery?: { token: string; until: number };
}

export const isPlayers = ({ digest }: Email): boolean => digest !== undefined;

/** How long the link from "Mail me my link" works. */
export const LINK_MINUTES = 30;

export const liveRecovery = ({ recovery }: Email): Email["recovery"] =>
  recovery && Date.now() < recovery.until ? recovery : undefined;

export function isRecoveryToken(email: Email, token: string): boolean {
  const recovery = liveRecovery(email);
  return !!recovery && sameSecret(recovery.token, token);
}

/** What a reply by mail is answered with: mostly what it did not do, and why. */
export interface Answer {
  kind: "answer";
  about?: SeatId;
  /** The moves to ask about, in the turn whose `turnKey` is `turn`. */
  moves: string[];
  turn?: string;
  /** Of several moves, it asks about the first, and only offers the others. */
  isFirstLikeliest?: boolean;
  problem?: Problem;
  /** What was asked, if not a move. */
  command?: Command;
  /** It asks whether that command was meant, while this offer is open. */
  asks?: { offer: string | undefined };
  /** The reply asked for help. */
  help?: true;
  /** The reply has taken a mailed invite. */
  joined?: true;
  /** What became of a message to the opponent. */
  message?: "sent" | "invalid" | Problem;
  /** The rest of the reply was done. */
  onlyMessage?: boolean;
  /** The day's limit is reached, so no other answer will follow. */
  isLast?: boolean;
}

export const wasHandled = ({ answered = "" }: Email, mailKey: string): boolean => answered.split(" ").includes(mailKey);

export type SystemMail =
  | { kind: "confirm" }
  /** A "your turn" for someone who turned mail on in the middle of it. */
  | { kind: "turn"; turn: string; about?: SeatId }
  /** The turns that wait in a player's games: those named, or else all. */
  | { kind: "waiting"; games?: string[] }
  | { kind: "digest"; due: number }
  | { kind: "link" }
  | Answer;

export type MailContent = Notification | SystemMail;

/** Whether it is off because its address is blocked. */
export const isSuspended = ({ enabled, last }: Email): boolean => !enabled && last?.failure?.cause === "unsubscribed";

export const sameAddress = (first: string, second: string): boolean => first.toLowerCase() === second.toLowerCase();

const DIGEST_AT = 8 * HOUR;

function timeOfDay(time: number, timeZone: string): number {
  const [hours, minutes] = new Date(time).toLocaleTimeString("en-GB", { timeZone, hourCycle: "h23" }).split(":");
  return Number(hours) * HOUR + Number(minutes) * MINUTE + (time % MINUTE);
}

/** The first morning, in the reader's zone, that is at least two hours away. */
export function nextDigestTime(now: number, timeZone: string): number {
  const from = now + 2 * HOUR;
  const guess = from + ((DIGEST_AT - timeOfDay(from, timeZone) + DAY) % DAY);
  // The clocks may change overnight.
  return guess + DIGEST_AT - timeOfDay(guess, timeZone);
}

/** How long a "your turn" mail waits for a player who has the page open. */
export const DELAY_WHILE_WATCHING = 5 * MINUTE;
const REPLIES_REMEMBERED = { seat: 5, player: 50 };
/** This is enough for the replies of a few games at once. */
const SUSPECTS_REMEMBERED = 150;

/** `proof` is good already if `confirmed`, and else becomes so. */
export type EmailSettings = Locale &
  Pick<Email, "address" | "remindersOnly" | "digest" | "confirmed" | "proof" | "game" | "announced">;

type PlayerChange =
  | { type: "stop" }
  | { type: "revive" }
  | { type: "stopGame"; game: string }
  | { type: "restartGames"; game?: string }
  | { type: "mailLink"; token: string; until: number }
  | { type: "useLink"; token: string };

export type EmailChange =
  | PlayerChange
  /** `asks`: a confirmation is to be sent, and has been counted against the address's limit. */
  | { type: "set"; settings: EmailSettings; asks: boolean }
  | { type: "resend" }
  | { type: "withdraw" }
  | { type: "cancelNext" }
  /** These two suspend the subscription while its address is blocked, and resume it. */
  | { type: "pause" }
  | { type: "resume" }
  | { type: "confirm"; token: string }
  | { type: "answer"; answer: Answer | undefined; mailKey: string; suspected?: string[]; wordsLeftIn?: string };

type Queue = QueueEditor<SystemMail>;

function scheduleDigest(email: Email, queue: Queue): Email {
  if (!email.digest || email.digestDue) return email;
  const due = nextDigestTime(Date.now(), email.timeZone);
  queue.add({ kind: "digest", due }, due - Date.now());
  return { ...email, digestDue: due };
}

function announcePlayersTurns(email: Email, queue: Queue): Email {
  if (!email.confirmed || !email.enabled) return email;
  if (email.remindersOnly) return { ...email, announced: undefined };
  const mode = email.digest ? "digest" : "turns";
  if (email.announced !== mode && queue.spendQuota()) queue.add({ kind: "waiting" });
  return scheduleDigest({ ...email, announced: mode }, queue);
}

/** Someone who turns mail on during their turn needs a mail to reply to. */
function announceTurn(email: Email, queue: Queue): Email {
  if (!queue.seat) return announcePlayersTurns(email, queue);
  const { game, color, watching } = queue.seat;
  const turn = turnKey(game);
  if (!email.confirmed || email.remindersOnly || email.announced === turn || !isTurnOf(game, color)) return email;
  queue.add({ kind: "turn", turn }, watching ? DELAY_WHILE_WATCHING : 0);
  return { ...email, announced: turn };
}

function askToConfirm(email: Email, queue: Queue): Email {
  const { confirmed, next } = email;
  if (confirmed && !next) return email;
  if (!queue.spendQuota()) refuseUntilTomorrow();
  if (next) {
    queue.restart();
    queue.add({ kind: "confirm" });
    return { ...email, next: { ...next, hasFailed: undefined } };
  }
  queue.clear();
  queue.add({ kind: "confirm" });
  return { ...email, enabled: true, last: null };
}

/** Turns mail back on. The turn's mail and the digest were lost while it was off, so they are owed again. */
const revived = (email: Email): Email => ({
  ...email,
  enabled: true,
  last: null,
  announced: undefined,
  digestDue: undefined,
});

function set(old: Email | undefined, settings: EmailSettings, queue: Queue): Email {
  const { address, proof, confirmed: isProven, ...choices } = settings;
  const isOther = !old || !sameAddress(old.address, address);
  // A typo must not cost someone the address that works.
  if (isOther && old?.confirmed && !isProven) {
    const known = old.next && sameAddress(old.next.address, address) ? old.next : { confirmToken: randomToken() };
    return { ...old, ...choices, next: { ...known, address, proof } };
  }
  if (isOther) {
    queue.clear();
    return { ...HEALTHY, ...settings, confirmToken: randomToken() };
  }
  const confirmed = old.confirmed || settings.confirmed;
  return { ...(old.enabled ? old : revived(old)), ...settings, confirmed, withdrawn: undefined, next: undefined };
}

function suspend(email: Email, queue: Queue): Email {
  queue.clear();
  const last = { ok: false, since: new Date().toISOString(), failure: { cause: "unsubscribed" } } as const;
  return isSuspended(email) ? email : { ...email, enabled: false, last };
}

function resume(email: Email, queue: Queue): Email {
  if (!isSuspended(email) || email.withdrawn) return email;
  if (!email.confirmed) queue.add({ kind: "confirm" });
  return announceTurn(revived(email), queue);
}

function changePlayersEmail(email: Email, change: PlayerChange, queue: Queue): Email {
  switch (change.type) {
    case "stop":
      queue.clear();
      return isSuspended(email) ? email : { ...email, enabled: false, last: null };
    case "revive":
      return email.enabled ? email : announceTurn(revived(email), queue);
    case "stopGame":
      return { ...email, stopped: [...new Set(email.stopped).add(change.game)].slice(-MAX_GAMES_IN_PROGRESS) };
    case "restartGames": {
      const { stopped = [], confirmed, enabled, remindersOnly } = email;
      const games = stopped.filter((game) => game === (change.game ?? game));
      const isOwed = games.length > 0 && confirmed && enabled && !remindersOnly;
      if (isOwed && queue.spendQuota()) queue.add({ kind: "waiting", games });
      return { ...email, stopped: stopped.filter((game) => !games.includes(game)) };
    }
    case "mailLink": {
      if (isSuspended(email) || !email.confirmed) return email;
      queue.restart();
      queue.add({ kind: "link" });
      // Anyone may ask again, which must not end a link that is on its way.
      const { token } = liveRecovery(email) ?? change;
      return { ...email, recovery: { token, until: change.until } };
    }
    case "useLink":
      return isRecoveryToken(email, change.token) ? { ...email, recovery: undefined } : refuse("bad_link");
  }
}

function confirm(old: Email | undefined, token: string, queue: Queue): Email {
  if (old?.next && sameSecret(old.next.confirmToken, token)) {
    const { hasFailed: _, ...address } = old.next;
    queue.clear();
    return announceTurn({ ...revived(old), ...address, next: undefined, recovery: undefined }, queue);
  }
  if (!old || !sameSecret(old.confirmToken, token)) refuse("bad_link");
  // A withdrawn address may be a stranger's, entered by mistake, who must not get the seat's link by confirming.
  if (old.confirmed || old.withdrawn) return old;
  return announceTurn({ ...(old.enabled ? old : revived(old)), confirmed: true }, queue);
}

/** Notes a reply, and queues its answer. The day's limit also ends a loop with an auto-responder. */
function noteReply(
  old: Email,
  { answer, mailKey, suspected = [], wordsLeftIn: game }: EmailChange & { type: "answer" },
  queue: Queue,
): Email {
  if (wasHandled(old, mailKey)) return old;
  const today = Math.floor(Date.now() / DAY);
  const isAnswered = answer && old.enabled && old.silentOn !== today;
  const isLast = isAnswered && !queue.spendQuota();
  if (isAnswered) {
    queue.restart();
    queue.add({ ...answer, isLast });
  }
  const answered = [...(old.answered?.split(" ") ?? []), mailKey];
  return {
    ...old,
    answered: answered.slice(-REPLIES_REMEMBERED[queue.seat ? "seat" : "player"]).join(" "),
    ...(suspected.length > 0 && { suspected: [...(old.suspected ?? []), ...suspected].slice(-SUSPECTS_REMEMBERED) }),
    ...(game && { wordsLeftIn: [...new Set(old.wordsLeftIn).add(game)].slice(-MAX_GAMES_IN_PROGRESS) }),
    ...(isLast && { silentOn: today }),
  };
}

export function emailAfter(old: Email | undefined, change: EmailChange, queue: Queue): Email {
  if (change.type === "set") {
    const email = set(old, change.settings, queue);
    return announceTurn(change.asks ? askToConfirm(email, queue) : email, queue);
  }
  if (change.type === "confirm") return confirm(old, change.token, queue);
  if (!old) refuse("no_channel");
  if (change.type === "resend") return askToConfirm(old, queue);
  if (change.type === "withdraw") return { ...old, confirmed: false, withdrawn: true };
  if (change.type === "cancelNext") return { ...old, next: undefined };
  if (change.type === "pause") return suspend(old, queue);
  if (change.type === "resume") return resume(old, queue);
  return change.type === "answer" ? noteReply(old, change, queue) : changePlayersEmail(old, change, queue);
}
