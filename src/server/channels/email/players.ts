import type { PlayerView } from "../../../api/index.ts";
import { sameSecret } from "../../../game/seats.ts";
import { inboxHash, playersOfInbox, removeRecipient, saveRecipient } from "../../db/mail.ts";
import type { Env } from "../../env.ts";
import { ask, RETRY } from "../../objects/call.ts";
import { playerOfKey, refuseKey } from "../../owner.ts";
import type { Edit, Subscriptions } from "../seat-routes.ts";
import type { EmailChange } from "./changes.ts";
import type { HeldEmail } from "./holder.ts";
import type { Email } from "./state.ts";

export type PlayerEmail = HeldEmail & { key: string; muted: string[] };

/** Nothing if there is no such player. The caller must check a secret of its own. */
export async function emailOfPlayer(env: Env, id: string, repeatable = true): Promise<PlayerEmail | undefined> {
  const found = await ask(env.PLAYERS, id, (player) => player.withSecrets(), { retry: repeatable });
  if (!found) return undefined;
  const { key, muted, subscriptions } = found;
  const edit = async (edit: Edit): Promise<Subscriptions> =>
    (await ask(env.PLAYERS, playerOfKey(key), (player) => player.editChannel(key, edit))).subscriptions;
  async function change(change: EmailChange): Promise<Email> {
    const email = (await edit({ name: "email", action: "change", change })).email!;
    if (change.type === "set" || change.type === "confirm") await saveRecipient(env.DB, id, email);
    return email;
  }
  async function remove(): Promise<void> {
    await edit({ name: "email", action: "remove" });
    await removeRecipient(env.DB, id);
  }
  return { env, holder: { kind: "player", id }, email: subscriptions.email, key, muted, change, remove };
}

export async function emailOfKey(env: Env, key: string): Promise<PlayerEmail> {
  const held = await emailOfPlayer(env, playerOfKey(key));
  return held && sameSecret(held.key, key) ? held : refuseKey();
}

export const readPlayer = (env: Env, key: string): Promise<PlayerView> =>
  ask(env.PLAYERS, playerOfKey(key), (player) => player.read(key), RETRY);

/** Those of some players whose mail goes to an inbox. */
export async function playerEmailsTo(env: Env, hash: string, ids: string[], repeatable = true): Promise<PlayerEmail[]> {
  const found: PlayerEmail[] = [];
  for (const held of await Promise.all([...new Set(ids)].map((id) => emailOfPlayer(env, id, repeatable)))) {
    if (held?.email && (await inboxHash(held.email.address)) === hash) found.push(held);
  }
  return found;
}

export async function confirmedPlayersOf(env: Env, hash: string): Promise<PlayerEmail[]> {
  const found = await playerEmailsTo(env, hash, await playersOfInbox(env.DB, hash));
  return found.filter(({ email }) => email!.confirmed);
}
