import { refuse } from "../../problem.ts";
import type { Channel, Locale, Notice } from "../channel.ts";
import type { Closing } from "../closing.ts";
import { healthAfterChange } from "../destination.ts";
import { concerns, isOldNews } from "../notice.ts";
import { type PushChange, pushView } from "./devices.ts";
import { pushRoutes } from "./routes.ts";
import { isSameTarget, type Push, sendPush } from "./send.ts";

/** A renewal keeps the settings, and never takes the place of another device. */
function localeAfter(old: Push | undefined, change: PushChange): Locale {
  if (!("replaces" in change)) return change;
  return old && isSameTarget(old, change.replaces) ? old : refuse("no_channel");
}

export const push: Channel<Push, PushChange, Notice | Closing> = {
  routes: pushRoutes,

  change(old, change, lane) {
    const { endpoint, keys } = change;
    const { lang, timeZone } = localeAfter(old, change);
    return { ...healthAfterChange(old, isSameTarget(old, change), lane), endpoint, keys, lang, timeZone };
  },

  view: (state) => ({ push: state ? pushView(state) : null }),

  destination: ({ endpoint }) => endpoint,

  accept: (_, { event, color }) => (concerns(event, color) ? { hold: 0 } : undefined),

  isObsolete: (_, notice, seat) => !!seat && notice.kind === "event" && isOldNews(notice, seat.game),

  send: sendPush,
};
