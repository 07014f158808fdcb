import { openInvite, sameSecret } from "../../game/seats.ts";
import { inviteLetter } from "../channels/email/letters.ts";
import { sendLetter } from "../channels/email/mailer.ts";
import { inviteAddress } from "../channels/email/reply-address.ts";
import { type Env, takesReplies } from "../env.ts";
import { inviteLink, oneClickUrl, unsubscribePageUrl } from "../links.ts";
import type { TaskKind } from "../objects/store.ts";
import type { MailedInvite, RoomState, RoomStore, RoomTask } from "./state.ts";
import { gameOf } from "./views.ts";

/** A mail that fails is tried this often, which takes under a minute. The inviter is waiting to hear. */
const MOST_ATTEMPTS = 4;

export const withToken = (state: RoomState, token: string): MailedInvite | undefined =>
  state.mailedInvites?.find((mailed) => sameSecret(mailed.token, token));

export const queueOfInvite = (token: string): string => `mailInvite ${token.slice(-8)}`;

export const mailInviteTask = (
  env: Env,
  store: RoomStore,
): TaskKind<RoomState, RoomTask, RoomTask & { kind: "mailInvite" }> => ({
  queue: ({ token }) => queueOfInvite(token),
  needsOpenSite: true,
  async run({ token, isAnswer = false }, { attempts }) {
    const state = store.requireState();
    const { match, origin } = state;
    const mailed = withToken(state, token);
    if (!mailed || mailed.invite !== openInvite(match)) return;
    const result = await sendLetter(env, {
      address: mailed.address,
      priority: "confirmation",
      oneClickUrl: (own) => oneClickUrl(origin, match.id, own),
      write: (own) => ({
        ...inviteLetter(gameOf(match), {
          lang: mailed.lang,
          origin,
          url: inviteLink(origin, match.id, token).url,
          unsubscribeUrl: unsubscribePageUrl(origin, match.id, own),
          takesReplies: takesReplies(env),
          isAnswer,
        }),
        ...(takesReplies(env) && { replyTo: inviteAddress(env.MAIL_FROM!, match.id, token) }),
      }),
    });
    const isRetried = !result.ok && (result.postponed || (!result.final && attempts + 1 < MOST_ATTEMPTS));
    const status = result.ok ? "sent" : isRetried ? "delayed" : "failed";
    return {
      retry: isRetried ? { wait: result.wait } : undefined,
      edit: ({ state }) => isAnswer || Object.assign(withToken(state, token) ?? {}, { status }),
    };
  },
});
