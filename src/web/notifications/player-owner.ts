import { fingerprintOf } from "../../api/fingerprint.ts";
import type { PlayerView, PushView } from "../../api/index.ts";
import { api } from "../client/api.ts";
import type { Me } from "../player/me.ts";
import type { ChannelOwner } from "./owner.ts";

/** A player, with the one of their push devices that is this browser. */
export interface PlayerHere {
  player: PlayerView;
  device: PushView | undefined;
}

/** Its `push` is this device's alone, so a card's buttons touch no other. */
export function playerAsOwner(me: Me, { player, device }: PlayerHere, onTest: () => void): ChannelOwner {
  const { key: token, refresh } = me;
  let latest = player;
  const apply = (request: Promise<PlayerView>): Promise<void> =>
    me.change(async () => {
      latest = await request;
      return latest;
    });
  async function set<Answer>(request: Promise<Answer>): Promise<Answer> {
    const answer = await request;
    // The answer may hold a secret that is shown only once, so it must outlive a failed refresh.
    await refresh().catch(() => undefined);
    return answer;
  }

  const onDevice = ({ fingerprint }: PushView): { token: string; query: { device: string } } => ({
    token,
    query: { device: fingerprint },
  });
  const others = player.push?.devices.filter(({ fingerprint }) => fingerprint !== device?.fingerprint) ?? [];

  return {
    channels: { ...player, push: device ?? null },
    set: {
      webhook: (body) => set(api("PUT /api/me/webhook", { token, body })),
      email: (body) => set(api("PUT /api/me/email", { token, body })),
      async push(body) {
        const isReplaced = device && device.fingerprint !== fingerprintOf(body.endpoint);
        if (isReplaced) await api("DELETE /api/me/push", onDevice(device));
        await apply(api("PUT /api/me/push", { token, body }));
      },
    },
    correctWebhook: (body) => apply(api("PATCH /api/me/webhook", { token, body })).then(() => latest),
    get pushRenewal() {
      return latest.push?.renewal ?? "";
    },
    otherDevices: {
      count: others.filter(({ enabled }) => enabled).length,
      async remove() {
        for (const other of others) await apply(api("DELETE /api/me/push", onDevice(other)));
      },
    },
    remove: (kind) =>
      apply(kind === "push" ? api("DELETE /api/me/push", onDevice(device!)) : api(`DELETE /api/me/${kind}`, { token })),
    test: (kind) =>
      apply(
        kind === "push"
          ? api("POST /api/me/push/test", onDevice(device!))
          : api(`POST /api/me/${kind}/test`, { token }),
      ).then(onTest),
    enable: (kind) =>
      apply(
        kind === "push"
          ? api("POST /api/me/push/enable", onDevice(device!))
          : api(`POST /api/me/${kind}/enable`, { token }),
      ),
    playerMail: {
      set: (body) => set(api("PUT /api/me/email", { token, body })),
      restartGames: () => apply(api("DELETE /api/me/email/stopped", { token })),
    },
    resendEmail: () => apply(api("POST /api/me/email/resend", { token })),
    checkEmail: () => apply(api("POST /api/me/email/check", { token })),
    refresh,
  };
}
