import { MINUTE } from "../../../game/limits.ts";
import { turnKey } from "../../../game/match.ts";
import { sameSecret } from "../../../game/seats.ts";
import { isTurnOf } from "../../../game/view.ts";
import { refuse, refuseUntilTomorrow } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import { HEALTHY, type LaneEditor, type Locale } from "../channel.ts";
import { type Answer, type Email, type EmailJob, isPaused, sameAddress, wasHandled } from "./state.ts";

/** How long a "your turn" mail waits for a player who has the page open. */
export const MAIL_HOLD = 5 * MINUTE;
const REPLIES_REMEMBERED = 5;

/** `proof` is good already if `confirmed`, and else becomes so. */
export type Settings = Locale & Pick<Email, "address" | "remindersOnly" | "confirmed" | "proof">;

export type EmailChange =
  /** `asks`: a confirmation is to be sent, and has been counted against the address's limit. */
  | { type: "set"; settings: Settings; asks: boolean }
  | { type: "resend" }
  | { type: "withdraw" }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "confirm"; token: string }
  | { type: "answer"; answer: Answer | undefined; mailKey: string };

type Lane = LaneEditor<EmailJob>;

/** Someone who turns mail on during their turn needs a mail to reply to. */
function announceTurn(email: Email, lane: Lane): Email {
  if (!lane.seat) return email;
  const { game, color, watching } = lane.seat;
  const turn = turnKey(game);
  if (!email.confirmed || email.remindersOnly || email.announced === turn || !isTurnOf(game, color)) return email;
  lane.queue({ kind: "turn", turn }, watching ? MAIL_HOLD : 0);
  return { ...email, announced: turn };
}

function askToConfirm(email: Email, lane: Lane): Email {
  if (email.confirmed) return email;
  if (!lane.spendQuota()) refuseUntilTomorrow();
  lane.clear();
  lane.queue({ kind: "confirm" });
  return { ...email, enabled: true, last: null };
}

/** The turn's mail may have been lost while it was off. */
const revived = (email: Email): Email => ({ ...email, enabled: true, last: null, announced: undefined });

function set(old: Email | undefined, settings: Settings, lane: Lane): Email {
  if (!old || !sameAddress(old.address, settings.address)) {
    lane.clear();
    return { ...HEALTHY, ...settings, confirmToken: randomToken() };
  }
  const confirmed = old.confirmed || settings.confirmed;
  return { ...(old.enabled ? old : revived(old)), ...settings, confirmed, withdrawn: undefined };
}

function pause(email: Email, lane: Lane): Email {
  lane.clear();
  const last = { ok: false, since: new Date().toISOString(), failure: { cause: "unsubscribed" } } as const;
  return isPaused(email) ? email : { ...email, enabled: false, last };
}

function resume(email: Email, lane: Lane): Email {
  if (!isPaused(email) || email.withdrawn) return email;
  if (!email.confirmed) lane.queue({ kind: "confirm" });
  return announceTurn(revived(email), lane);
}

export function changeEmail(old: Email | undefined, change: EmailChange, lane: Lane): Email {
  if (change.type === "set") {
    const email = set(old, change.settings, lane);
    return announceTurn(change.asks ? askToConfirm(email, lane) : email, lane);
  }
  if (change.type === "confirm") {
    if (!old || !sameSecret(old.confirmToken, change.token)) refuse("bad_link");
    // A withdrawn address may be a stranger's, entered by mistake, who must not get the seat's link by confirming.
    if (old.confirmed || old.withdrawn) return old;
    return announceTurn({ ...(old.enabled ? old : revived(old)), confirmed: true }, lane);
  }
  if (!old) refuse("no_channel");
  if (change.type === "resend") return askToConfirm(old, lane);
  if (change.type === "withdraw") return { ...old, confirmed: false, withdrawn: true };
  if (change.type === "pause") return pause(old, lane);
  if (change.type === "resume") return resume(old, lane);
  if (wasHandled(old, change.mailKey)) return old;
  // The limit also ends a loop with an auto-responder that does not say what it is.
  if (change.answer && old.enabled && lane.spendQuota()) {
    lane.hurry();
    lane.queue(change.answer);
  }
  const answered = [...(old.answered?.split(" ") ?? []), change.mailKey].slice(-REPLIES_REMEMBERED);
  return { ...old, answered: answered.join(" ") };
}
