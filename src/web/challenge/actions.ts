// What a player does with a challenge. Taking, posting and finding one each end by leaving for another page.

import type { ChallengeTerms } from "../../api/index.ts";
import { api, unanswered } from "../data/api.ts";
import { playerKey } from "../data/identity.ts";
import { playerNamed } from "../data/name.ts";
import { takeNewSeat } from "../data/new-seat.ts";
import { withKey } from "../data/player.ts";
import { knownName } from "../data/preferences.ts";
import { leaveFor } from "../ui/address.ts";

const ACCEPT = "POST /api/challenges/{id}/accept";

/** Whether this browser asked for a place and heard no answer. */
export const mayHavePlace = (id: string): boolean => !!unanswered(ACCEPT, { id });

export async function takeChallenge(id: string, name: string): Promise<void> {
  const earlier = unanswered(ACCEPT, { id });
  const { path } = await takeNewSeat({
    name,
    renamed: name !== (knownName.get() ?? ""),
    repeats: !!earlier,
    send: (asPlayer) => api(ACCEPT, { ...asPlayer, params: { id }, body: earlier?.body ?? { name } }),
  });
  await leaveFor(path);
}

export async function postChallenge(body: Omit<ChallengeTerms, "bot">, name: string): Promise<void> {
  const { challenge } = await withKey(await playerNamed(name), (asPlayer) =>
    api("POST /api/challenges", { ...asPlayer, body }),
  );
  await leaveFor(`/c/${challenge.id}`);
}

export const closeChallenge = (id: string): Promise<unknown> =>
  api("DELETE /api/challenges/{id}", { params: { id }, token: playerKey() ?? "" });

export const declineInvitation = (id: string): Promise<unknown> =>
  api("POST /api/challenges/{id}/decline", { params: { id }, token: playerKey() ?? "" });
