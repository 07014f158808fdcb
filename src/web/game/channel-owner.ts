import type { SeatView } from "../../api/index.ts";
import { api } from "../client/api.ts";
import { renewalPath } from "../client/push-renewal.ts";
import type { SeatRequest } from "../client/session-types.ts";
import type { ChannelOwner } from "../notifications/owner.ts";
import type { Session } from "./session.ts";

export function seatAsOwner({ request, changeSeat, refresh, game }: Session, seat: SeatView): ChannelOwner {
  async function set<Answer>(send: SeatRequest<Answer>): Promise<Answer> {
    const answer = await request(send);
    // The answer may hold a secret that is shown only once, so it must outlive a failed refresh.
    await refresh().catch(() => undefined);
    return answer;
  }
  return {
    channels: seat,
    set: {
      webhook: (body) => set((asSeat) => api("PUT /api/games/{id}/webhook", { ...asSeat, body })),
      email: (body) => set((asSeat) => api("PUT /api/games/{id}/email", { ...asSeat, body })),
      push: (body) => set((asSeat) => api("PUT /api/games/{id}/push", { ...asSeat, body })),
    },
    correctWebhook: (body) => set((asSeat) => api("PATCH /api/games/{id}/webhook", { ...asSeat, body })),
    pushRenewal: renewalPath(game.id),
    remove: (kind) => changeSeat((asSeat) => api(`DELETE /api/games/{id}/${kind}`, asSeat)),
    test: (kind) => changeSeat((asSeat) => api(`POST /api/games/{id}/${kind}/test`, asSeat)),
    enable: (kind) => changeSeat((asSeat) => api(`POST /api/games/{id}/${kind}/enable`, asSeat)),
    resendEmail: () => changeSeat((asSeat) => api("POST /api/games/{id}/email/resend", asSeat)),
    checkEmail: () => changeSeat((asSeat) => api("POST /api/games/{id}/email/check", asSeat)),
    refresh,
  };
}
