// Email as a channel: which mail each notification and each system message becomes.

import type { MailMode } from "../../../api/channels.ts";
import { EVERY_GAME } from "../../../game/id.ts";
import { MAX_GAMES_IN_PROGRESS } from "../../../game/limits.ts";
import { turnKey } from "../../../game/match.ts";
import { isTurnOf } from "../../../game/view.ts";
import { addressStatus, saveSuspended } from "../../db/mail.ts";
import { canMail, takesReplies } from "../../env.ts";
import { confirmPageUrl, oneClickUrl, recoveryPageUrl, unsubscribePageUrl } from "../../links.ts";
import type { Channel, ChannelResult, DeliveryResult, SeatContext, Sending, WaitingSeats } from "../channel.ts";
import { HEALTHY, healthOf } from "../channel.ts";
import { isNotification, wordingOf } from "../notifications.ts";
import { isTurnOver, passesTurn } from "../preferences.ts";
import { gameLetter, questionOf } from "./game-letter.ts";
import { confirmationLetter, digestLetter, noticeLetter, recoveryLetter } from "./letters.ts";
import type { Mailing, Priority } from "./mailer.ts";
import { sendLetter } from "./mailer.ts";
import { replyAddress } from "./reply-address.ts";
import type { Email, EmailChange, MailContent, SystemMail } from "./subscription.ts";
import {
  DELAY_WHILE_WATCHING,
  emailAfter,
  isPlayers,
  isSuspended,
  liveRecovery,
  nextDigestTime,
  sameAddress,
} from "./subscription.ts";

type Result = ChannelResult<Email>;

/** When mail is turned on and more turns than this wait, one mail lists them. */
const SEPARATE_MAILS = 3;
const GAMES_A_MAIL = 20;

const NOTHING_TO_SEND = { ok: true, unsent: true } as const;

function priorityOf(content: MailContent): Priority {
  if (content.kind === "confirm" || content.kind === "link") return "confirmation";
  if (content.kind !== "event") return isNotification(content) || content.kind === "answer" ? "ordinary" : "urgent";
  const { event, color } = content;
  if (event.type === "game.reminder") return event.reminder === "final" ? "urgent" : "ordinary";
  return passesTurn(event) || (event.type === "game.joined" && isTurnOf(event.game, color)) ? "urgent" : "ordinary";
}

/** Mails one letter, which `write` makes from the address of its unsubscribe page. */
type Post = (write: (unsubscribeUrl: string) => ReturnType<Mailing["write"]>) => Promise<DeliveryResult>;

function postFor({ address, last }: Email, content: MailContent, { env, origin, seat }: Sending): Post {
  const game = seat?.game.id ?? EVERY_GAME;
  return (write) =>
    sendLetter(env, {
      address,
      priority: priorityOf(content),
      oneClickUrl: (token) => oneClickUrl(origin, game, token),
      write: (token) => write(unsubscribePageUrl(origin, game, token)),
      failingSince: last?.failure ? Date.parse(last.since) : undefined,
    });
}

/** A mail that was held shows the game as it stands, so that its deadline and reply address are good. */
async function sendGameMail(
  email: Email,
  content: MailContent,
  seat: SeatContext,
  { env, origin }: Sending,
  post: Post,
): Promise<Result> {
  const { game, color, token, messages } = seat;
  const name = `${game.id} ${color}`;
  const before = email.quotedIn?.[name] ?? email.quoted ?? 0;
  const from = env.MAIL_FROM ?? "";
  const replyTo = replyAddress(from, token, { ...game, color, topic: questionOf(content, seat).topic });
  const hasWordsLeft = !!email.wordsLeftIn?.includes(game.id);
  // We cannot set a Message-ID, so every mail of a game answers the same imaginary one.
  const thread = `<${game.id}.${color}@${from.split("@")[1]}>`;
  const result = await post((unsubscribeUrl) => ({
    ...gameLetter(content, seat, {
      ...email,
      origin,
      unsubscribeUrl,
      takesReplies: takesReplies(env),
      quoted: before,
      hasWordsLeft,
    }),
    ...(takesReplies(env) && { replyTo }),
    headers: { "In-Reply-To": thread, References: thread },
  }));

  // The next mail need not quote these messages again. Their count is lower while the opponent is muted.
  const quoted = messages.filter(({ by }) => by !== color).length;
  const hasQuoted = content.kind !== "answer" && quoted > before;
  function learnt({ quotedIn = {}, wordsLeftIn }: Email): Partial<Email> {
    const others = Object.entries(quotedIn).filter(([other]) => other !== name);
    const counts = Object.fromEntries([...others, [name, quoted]].slice(-MAX_GAMES_IN_PROGRESS));
    return {
      ...(hasQuoted && (isPlayers(email) ? { quotedIn: counts } : { quoted })),
      ...(hasWordsLeft && { wordsLeftIn: wordsLeftIn?.filter((other) => other !== game.id) }),
    };
  }
  return result.ok ? { ...result, learnt } : result;
}

/** The most pressing of the games that wait for a player, without those that they want no mail about. */
function waitingSeats({ stopped = [] }: Email, sending: Sending, only?: string[]): Promise<WaitingSeats> {
  const silent = new Set([...stopped, ...sending.silencedGames]);
  return sending.findWaiting!((game) => !silent.has(game) && (only?.includes(game) ?? true), GAMES_A_MAIL);
}

async function sendDigest(email: Email, sending: Sending, post: Post): Promise<Result> {
  if (!email.digest) return { ...NOTHING_TO_SEND, learnt: () => ({ digestDue: undefined }) };
  const waiting = await waitingSeats(email, sending);
  const result = waiting.seats[0]
    ? await post((url) => digestLetter(email, sending.origin, waiting, url))
    : NOTHING_TO_SEND;
  if (!result.ok) return result;
  const due = nextDigestTime(Date.now(), email.timeZone);
  return {
    ...result,
    learnt: () => ({ digestDue: due }),
    next: [{ message: { kind: "digest", due }, delay: due - Date.now() }],
  };
}

/** Tells a player who has just turned mail on of the turns that were waiting already. */
async function sendWaitingTurns(email: Email, sending: Sending, post: Post, games?: string[]): Promise<Result> {
  const isTold = (own: Email | undefined): boolean =>
    !!own?.confirmed && own.enabled && !own.remindersOnly && sameAddress(own.address, email.address);
  const waiting = await waitingSeats(email, sending, games);
  const seats = waiting.seats.filter(
    (seat) => isTurnOf(seat.game, seat.color) && !isTold(seat.subscriptions.email as Email | undefined),
  );
  if (seats.length > (email.digest ? 0 : SEPARATE_MAILS)) {
    return post((url) => digestLetter(email, sending.origin, { ...waiting, seats }, url));
  }
  const next = seats.map(({ game, color, watching }) => ({
    message: { kind: "turn", turn: turnKey(game), about: { id: game.id, color } },
    delay: watching ? DELAY_WHILE_WATCHING : 0,
  }));
  return { ...NOTHING_TO_SEND, next };
}

function sendContent(email: Email, content: MailContent, sending: Sending): Promise<Result> {
  const { origin, seat } = sending;
  const { lang } = email;
  const post = postFor(email, content, sending);
  if (content.kind === "confirm") {
    return post(() =>
      confirmationLetter(lang, confirmPageUrl(origin, seat?.game.id ?? EVERY_GAME, email.confirmToken), !seat),
    );
  }
  if (seat) return sendGameMail(email, content, seat, sending, post);
  if (isNotification(content)) return post((url) => noticeLetter(lang, wordingOf(content, email, origin), url));
  if (content.kind === "link") return post(() => recoveryLetter(lang, recoveryPageUrl(origin, email.recovery!.token)));
  return content.kind === "waiting"
    ? sendWaitingTurns(email, sending, post, content.games)
    : sendDigest(email, sending, post);
}

/** What becomes of the mail to a new address says nothing of the one in use. */
async function confirmNext(email: Email, sending: Sending): Promise<Result> {
  const result = await sendContent(email, { kind: "confirm" }, sending);
  if (result.ok || result.postponed) return { ...result, unsent: true };
  const learnt = ({ next }: Email): Partial<Email> =>
    next?.confirmToken === email.confirmToken ? { next: { ...next, hasFailed: true } } : {};
  return { ...NOTHING_TO_SEND, learnt };
}

/** A subscription notes itself in D1 before it is suspended, so that it can be found and resumed. */
async function send(email: Email, content: MailContent, sending: Sending): Promise<Result> {
  if (content.kind === "confirm" && email.next) return confirmNext({ ...email, ...email.next }, sending);
  const result = await sendContent(email, content, sending);
  if (result.ok || result.failure.cause !== "unsubscribed") return result;
  const { DB } = sending.env;
  await saveSuspended(DB, email.address, sending.subscriber);
  // If the address was allowed again meanwhile, the mail is tried again.
  return { ...result, final: (await addressStatus(DB, email.address)).blocked };
}

const modeOf = ({ digest, remindersOnly }: Email): MailMode =>
  digest ? "digest" : remindersOnly ? "reminders" : "turns";

export const email: Channel<Email, EmailChange, SystemMail> = {
  change: emailAfter,

  view: (state, env) => ({
    canEmail: canMail(env),
    email:
      state && !state.withdrawn
        ? {
            ...healthOf(state),
            address: state.address,
            confirmed: state.confirmed,
            remindersOnly: state.remindersOnly,
            next: state.next && { address: state.next.address, failed: !!state.next.hasFailed },
            ...(isPlayers(state) && { mode: modeOf(state), stopped: state.stopped ?? [] }),
          }
        : null,
  }),

  destination: ({ confirmed, address }) => (confirmed ? address : undefined),

  preferences: (state) => ({
    hears: state.confirmed ? modeOf(state) : "nothing",
    digestDue: state.digestDue,
    silencedGames: state.stopped,
  }),

  onQueue(state, notification, watching) {
    if (notification.kind !== "event") return 0;
    const { event, color } = notification;
    if (isTurnOf(event.game, color) && !isPlayers(state)) state.announced = turnKey(event.game);
    return watching && passesTurn(event) ? DELAY_WHILE_WATCHING : 0;
  },

  isObsolete(state, message, seat) {
    if (message.kind === "confirm") return state.confirmed && !state.next;
    if (message.kind === "link") return !liveRecovery(state);
    if (message.kind === "digest") return message.due !== state.digestDue;
    if (!seat || message.kind === "waiting") return false;
    if (message.kind === "turn" && (seat.game.quick || state.stopped?.includes(seat.game.id))) return true;
    return !!message.turn && isTurnOver(message.turn, seat.game);
  },

  send,

  // Nothing would resume a suspension that the new game has not noted, so the new game finds out for itself.
  inherit(state) {
    if (!state.confirmed) return undefined;
    return {
      ...state,
      ...(isSuspended(state) && HEALTHY),
      announced: undefined,
      answered: undefined,
      suspected: undefined,
      wordsLeftIn: undefined,
      next: undefined,
      quoted: undefined,
    };
  },
};
