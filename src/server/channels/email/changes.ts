import { MAX_GAMES_IN_PROGRESS, MINUTE } from "../../../game/limits.ts";
import { turnKey } from "../../../game/match.ts";
import { sameSecret } from "../../../game/seats.ts";
import { isTurnOf } from "../../../game/view.ts";
import { refuse, refuseUntilTomorrow } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import { HEALTHY, type LaneEditor, type Locale } from "../channel.ts";
import { nextDigestTime } from "./digest-time.ts";
import {
  type Answer,
  type Email,
  type EmailJob,
  isPaused,
  isRecoveryToken,
  liveRecovery,
  sameAddress,
  wasHandled,
} from "./state.ts";

/** How long a "your turn" mail waits for a player who has the page open. */
export const MAIL_HOLD = 5 * MINUTE;
const REPLIES_REMEMBERED = { seat: 5, player: 50 };

/** `proof` is good already if `confirmed`, and else becomes so. */
export type Settings = Locale & Pick<Email, "address" | "remindersOnly" | "digest" | "confirmed" | "proof">;

type PlayerChange =
  | { type: "stop" }
  | { type: "revive" }
  | { type: "stopGame"; game: string }
  | { type: "restartGames" }
  | { type: "mailLink"; token: string; until: number }
  | { type: "useLink"; token: string };

export type EmailChange =
  | PlayerChange
  /** `asks`: a confirmation is to be sent, and has been counted against the address's limit. */
  | { type: "set"; settings: Settings; asks: boolean }
  | { type: "resend" }
  | { type: "withdraw" }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "confirm"; token: string }
  | { type: "answer"; answer: Answer | undefined; mailKey: string };

type Lane = LaneEditor<EmailJob>;

function scheduleDigest(email: Email, lane: Lane): Email {
  if (!email.digest || email.digestDue) return email;
  const due = nextDigestTime(Date.now(), email.timeZone);
  lane.queue({ kind: "digest", due }, due - Date.now());
  return { ...email, digestDue: due };
}

function announcePlayersTurns(email: Email, lane: Lane): Email {
  if (!email.confirmed || !email.enabled) return email;
  if (email.remindersOnly) return { ...email, announced: undefined };
  const mode = email.digest ? "digest" : "turns";
  if (email.announced !== mode && lane.spendQuota()) lane.queue({ kind: "waiting" });
  return scheduleDigest({ ...email, announced: mode }, lane);
}

/** Someone who turns mail on during their turn needs a mail to reply to. */
function announceTurn(email: Email, lane: Lane): Email {
  if (!lane.seat) return announcePlayersTurns(email, lane);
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

/** The turn's mail may have been lost while it was off, and the digest was. */
const revived = (email: Email): Email => ({
  ...email,
  enabled: true,
  last: null,
  announced: undefined,
  digestDue: undefined,
});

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

function changePlayersEmail(email: Email, change: PlayerChange, lane: Lane): Email {
  switch (change.type) {
    case "stop":
      lane.clear();
      return isPaused(email) ? email : { ...email, enabled: false, last: null };
    case "revive":
      return email.enabled ? email : announceTurn(revived(email), lane);
    case "stopGame":
      return { ...email, stopped: [...new Set(email.stopped).add(change.game)].slice(-MAX_GAMES_IN_PROGRESS) };
    case "restartGames":
      return { ...email, stopped: undefined };
    case "mailLink": {
      if (isPaused(email) || !email.confirmed) return email;
      lane.hurry();
      lane.queue({ kind: "link" });
      // Anyone may ask again, which must not end a link that is on its way.
      const { token } = liveRecovery(email) ?? change;
      return { ...email, recovery: { token, until: change.until } };
    }
    case "useLink":
      return isRecoveryToken(email, change.token) ? { ...email, recovery: undefined } : refuse("bad_link");
  }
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
  if (change.type !== "answer") return changePlayersEmail(old, change, lane);
  if (wasHandled(old, change.mailKey)) return old;
  // The limit also ends a loop with an auto-responder that does not say what it is.
  if (change.answer && old.enabled && lane.spendQuota()) {
    lane.hurry();
    lane.queue(change.answer);
  }
  const answered = [...(old.answered?.split(" ") ?? []), change.mailKey].slice(
    -REPLIES_REMEMBERED[lane.seat ? "seat" : "player"],
  );
  return { ...old, answered: answered.join(" ") };
}
