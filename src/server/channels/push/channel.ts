import { type Channel, HEALTHY, healthOf, type Locale, type Notice } from "../channel.ts";
import { concerns, isOldNews } from "../notice.ts";
import { pushKeys } from "./keys.ts";
import { pushRoutes } from "./routes.ts";
import { type Push, sendPush } from "./send.ts";

export type PushSettings = Locale & Pick<Push, "endpoint" | "keys">;

export const push: Channel<Push, PushSettings, Notice> = {
  routes: pushRoutes,

  change(_, settings, lane) {
    // What the last device missed goes to the new one.
    lane.hurry();
    return { ...HEALTHY, ...settings };
  },

  view: (state) => ({ push: state ? healthOf(state) : null }),

  destination: ({ endpoint }) => endpoint,

  accept: (_, { event, color }) => (concerns(event, color) ? { hold: 0 } : undefined),

  isObsolete: (_, notice, { game }) => isOldNews(notice, game),

  send: async (state, { event, color }, { env, origin }) =>
    sendPush(state, event, color, origin, await pushKeys(env.DB)),
};
