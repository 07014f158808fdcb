import type { MailMode } from "../../../api/channels.ts";
import { turnKey } from "../../../game/match.ts";
import { isTurnOf } from "../../../game/view.ts";
import { canMail } from "../../env.ts";
import { type Channel, HEALTHY, healthOf } from "../channel.ts";
import { concerns, isOldNews, isTurnNotice, isTurnOver } from "../notice.ts";
import { notingPause } from "./blocking.ts";
import { changeEmail, type EmailChange, MAIL_HOLD } from "./changes.ts";
import { cannotWait } from "./digest-time.ts";
import { sendAboutSeat } from "./outbound/send.ts";
import { sendToPlayer } from "./outbound/send-to-player.ts";
import { emailRoutes } from "./routes.ts";
import { type Email, type EmailJob, isPaused, isPlayers, liveRecovery } from "./state.ts";

const modeOf = ({ digest, remindersOnly }: Email): MailMode =>
  digest ? "digest" : remindersOnly ? "reminders" : "turns";

export const email: Channel<Email, EmailChange, EmailJob> = {
  routes: emailRoutes,

  change: changeEmail,

  view: (state, env) => ({
    canEmail: canMail(env),
    email:
      state && !state.withdrawn
        ? {
            ...healthOf(state),
            address: state.address,
            confirmed: state.confirmed,
            remindersOnly: state.remindersOnly,
            ...(isPlayers(state) && { mode: modeOf(state), stopped: state.stopped ?? [] }),
          }
        : null,
  }),

  destination: ({ confirmed, address }) => (confirmed ? address : undefined),

  accept(state, { event, color }, watching) {
    const wanted = state.remindersOnly ? event.type === "game.reminder" : event.type !== "game.message";
    if (!state.confirmed || !wanted || !concerns(event, color)) return undefined;
    if (state.stopped?.includes(event.game.id)) return undefined;
    const isTurn = isTurnOf(event.game, color);
    if (state.digest && !(isTurn && cannotWait(event, state.digestDue ?? 0))) return undefined;
    if (isTurn && !isPlayers(state)) state.announced = turnKey(event.game);
    return { hold: watching && isTurnNotice(event) ? MAIL_HOLD : 0 };
  },

  isObsolete(state, job, seat) {
    if (job.kind === "confirm") return state.confirmed;
    if (job.kind === "link") return !liveRecovery(state);
    if (job.kind === "digest") return job.due !== state.digestDue;
    if (!seat) return false;
    const { game } = seat;
    if (job.kind !== "answer" && state.stopped?.includes(game.id)) return true;
    if (job.kind === "turn") return isTurnOver(job.turn, game);
    if (job.kind === "answer") return !!job.turn && isTurnOver(job.turn, game);
    return job.kind === "event" && isOldNews(job, game);
  },

  async send(state, job, sending) {
    const { env, seat, holder } = sending;
    const result = await (seat ? sendAboutSeat(state, job, seat, sending) : sendToPlayer(state, job, sending));
    return notingPause(env, state.address, holder, result);
  },

  // Nothing would resume a pause that the new game has not noted, so it finds out for itself.
  inherit(state) {
    if (!state.confirmed) return undefined;
    return { ...state, ...(isPaused(state) && HEALTHY), announced: undefined, answered: undefined, quoted: undefined };
  },
};
