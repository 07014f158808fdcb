import { MINUTE } from "../../../game/limits.ts";
import { turnKey } from "../../../game/match.ts";
import { sameSecret } from "../../../game/seats.ts";
import { isTurnOf } from "../../../game/view.ts";
import { refuse, refuseUntilTomorrow } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import { HEALTHY, type LaneEditor, type Locale } from "../channel.ts";
import { type Answer, type Email, type EmailJob, sameAddress } from "./state.ts";

/** How long a "your turn" mail waits for a player who has the page open. */
export const MAIL_HOLD = 5 * MINUTE;

/** `proof` is good already if `confirmed`, and else becomes so. */
type Settings = Locale & Pick<Email, "address" | "remindersOnly" | "confirmed" | "proof">;

export type EmailChange =
  | { type: "set"; settings: Settings }
  | { type: "confirm"; token: string }
  | { type: "answer"; answer: Answer; messageId: string | undefined };

type Lane = LaneEditor<EmailJob>;

/** Someone who turns mail on during their turn needs a mail to reply to. */
function announceTurn(email: Email, lane: Lane): Email {
  const { game, color, watching } = lane.seat;
  const turn = turnKey(game);
  if (!email.confirmed || email.remindersOnly || email.announced === turn || !isTurnOf(game, color)) return email;
  lane.queue({ kind: "turn", turn }, watching ? MAIL_HOLD : 0);
  return { ...email, announced: turn };
}

function set(old: Email | undefined, settings: Settings, lane: Lane): Email {
  if (old?.enabled && sameAddress(old.address, settings.address)) {
    return announceTurn(
      { ...old, ...settings, confirmed: old.confirmed || settings.confirmed, proof: old.proof },
      lane,
    );
  }
  lane.clear();
  if (!settings.confirmed) {
    if (!lane.spendQuota()) refuseUntilTomorrow();
    lane.queue({ kind: "confirm" });
  }
  return announceTurn({ ...HEALTHY, ...settings, confirmToken: randomToken() }, lane);
}

export function changeEmail(old: Email | undefined, change: EmailChange, lane: Lane): Email {
  if (change.type === "set") return set(old, change.settings, lane);
  if (change.type === "confirm") {
    if (!old || !sameSecret(old.confirmToken, change.token)) refuse("bad_link");
    return old.confirmed ? old : announceTurn({ ...old, confirmed: true }, lane);
  }
  if (!old) refuse("no_channel");
  if (change.messageId && change.messageId === old.answered) return old;
  // The limit also ends a loop with an auto-responder that does not say what it is.
  if (old.enabled && lane.spendQuota()) {
    lane.hurry();
    lane.queue(change.answer);
  }
  return { ...old, answered: change.messageId };
}
