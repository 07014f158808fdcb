import { turnKey } from "../../../game/match.ts";
import { isTurnOf } from "../../../game/view.ts";
import { canMail } from "../../env.ts";
import { type Channel, HEALTHY, healthOf } from "../channel.ts";
import { concerns, isOldNews, isTurnNotice, isTurnOver } from "../notice.ts";
import { notingPause } from "./blocking.ts";
import { changeEmail, type EmailChange, MAIL_HOLD } from "./changes.ts";
import { paragraphsOf, questionOf } from "./outbound/paragraphs.ts";
import { priorityOf } from "./outbound/priority.ts";
import { sendConfirmation, sendGameMail } from "./outbound/send.ts";
import { emailRoutes } from "./routes.ts";
import { type Email, type EmailJob, isPaused } from "./state.ts";

export const email: Channel<Email, EmailChange, EmailJob> = {
  routes: emailRoutes,

  change: changeEmail,

  view: (state, env) => ({
    canEmail: canMail(env),
    email:
      state && !state.withdrawn
        ? { ...healthOf(state), address: state.address, confirmed: state.confirmed, remindersOnly: state.remindersOnly }
        : null,
  }),

  destination: ({ confirmed, address }) => (confirmed ? address : undefined),

  accept(state, { event, color }, watching) {
    const wanted = state.remindersOnly ? event.type === "game.reminder" : event.type !== "game.message";
    if (!state.confirmed || !wanted || !concerns(event, color)) return undefined;
    if (isTurnOf(event.game, color)) state.announced = turnKey(event.game);
    return { hold: watching && isTurnNotice(event) ? MAIL_HOLD : 0 };
  },

  isObsolete(state, job, seat) {
    if (!seat) return job.kind === "confirm" && state.confirmed;
    const { game } = seat;
    if (job.kind === "turn") return isTurnOver(job.turn, game);
    if (job.kind === "answer") return !!job.turn && isTurnOver(job.turn, game);
    if (job.kind === "confirm") return state.confirmed;
    return job.kind === "event" && isOldNews(job, game);
  },

  // A mail that was held shows the game as it stands, so that its deadline and reply address are good.
  async send(state, job, { env, origin, seat, holder }) {
    if (!seat) throw new Error("A mail needs a seat");
    const recipient = {
      email: state,
      origin,
      game: seat.game,
      color: seat.color,
      seatToken: seat.token,
      priority: priorityOf(job),
    };
    const sent =
      job.kind === "confirm"
        ? sendConfirmation(env, recipient)
        : sendGameMail(env, recipient, paragraphsOf(job, seat, state), questionOf(job, seat));
    const result = await notingPause(env, state.address, holder, await sent);
    // A mail about the game carries the opponent's new messages, which the next one need not.
    const quoted = seat.messages.filter(({ by }) => by !== seat.color).length;
    return result.ok && job.kind !== "answer" && job.kind !== "confirm" ? { ...result, learnt: { quoted } } : result;
  },

  // Nothing would resume a pause that the new game has not noted, so it finds out for itself.
  inherit(state) {
    if (!state.confirmed) return undefined;
    return { ...state, ...(isPaused(state) && HEALTHY), announced: undefined, answered: undefined, quoted: undefined };
  },
};
