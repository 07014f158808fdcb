import { EVERY_GAME } from "../../../../game/id.ts";
import { turnKey } from "../../../../game/match.ts";
import { isTurnOf } from "../../../../game/view.ts";
import { confirmPageUrl, recoveryPageUrl, unsubscribePageUrl } from "../../../links.ts";
import type { DeliveryResult } from "../../../outbox/result.ts";
import type { ChannelResult, Sending } from "../../channel.ts";
import { MAIL_HOLD } from "../changes.ts";
import { nextDigestTime } from "../digest-time.ts";
import type { EmailSeat } from "../state.ts";
import { type Email, type EmailJob, sameAddress } from "../state.ts";
import { confirmationLetter, type Letter } from "./letter.ts";
import { closingLetter, digestLetter, recoveryLetter, testLetter } from "./player-letters.ts";
import { priorityOf } from "./priority.ts";
import { send } from "./send.ts";
import { waitingSeats } from "./waiting.ts";

/** When mail is turned on and more turns than this wait, one mail lists them. */
const SEPARATE_MAILS = 3;

type Result = ChannelResult<Email>;
type Post = (write: (unsubscribeUrl: string) => Letter) => Promise<DeliveryResult>;

const NOTHING_TO_SEND = { ok: true, unsent: true } as const;

async function sendDigest(email: Email, { env, origin, holder }: Sending, post: Post): Promise<Result> {
  if (!email.digest) return { ...NOTHING_TO_SEND, learnt: () => ({ digestDue: undefined }) };
  const waiting = await waitingSeats(env, holder.id, email);
  const result = waiting.seats[0] ? await post((url) => digestLetter(email, origin, waiting, url)) : NOTHING_TO_SEND;
  if (!result.ok) return result;
  const due = nextDigestTime(Date.now(), email.timeZone);
  return {
    ...result,
    learnt: () => ({ digestDue: due }),
    next: [{ job: { kind: "digest", due }, hold: due - Date.now() }],
  };
}

async function announceWaiting(email: Email, { env, origin, holder }: Sending, post: Post): Promise<Result> {
  const isTold = ({ subscriptions: { email: own } }: EmailSeat): boolean =>
    !!own?.confirmed && own.enabled && !own.remindersOnly && sameAddress(own.address, email.address);
  const waiting = await waitingSeats(env, holder.id, email);
  const seats = waiting.seats.filter((seat) => isTurnOf(seat.game, seat.color) && !isTold(seat));
  if (seats.length > (email.digest ? 0 : SEPARATE_MAILS)) {
    return post((url) => digestLetter(email, origin, { ...waiting, seats }, url));
  }
  const next = seats.map(({ game, color, watching }) => ({
    job: { kind: "turn", turn: turnKey(game), about: { id: game.id, color } },
    hold: watching ? MAIL_HOLD : 0,
  }));
  return { ...NOTHING_TO_SEND, next };
}

/** A player's mail that is about no one game. */
export function sendToPlayer(email: Email, job: EmailJob, sending: Sending): Promise<Result> {
  const { env, origin } = sending;
  const envelope = { email, origin, game: { id: EVERY_GAME }, priority: priorityOf(job) };
  const post: Post = (write) => send(env, envelope, (token) => write(unsubscribePageUrl(origin, EVERY_GAME, token)));
  switch (job.kind) {
    case "confirm":
      return post(() => confirmationLetter(email.lang, confirmPageUrl(origin, EVERY_GAME, email.confirmToken), true));
    case "link":
      return post(() => recoveryLetter(email.lang, recoveryPageUrl(origin, email.recovery!.token)));
    case "closing":
      return post((url) => closingLetter(email.lang, job, origin, url));
    case "digest":
      return sendDigest(email, sending, post);
    case "waiting":
      return announceWaiting(email, sending, post);
    default:
      return post((url) => testLetter(email.lang, url));
  }
}
