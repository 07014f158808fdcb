import { claimConfirmation, isProof, saveProof } from "../../db/mail.ts";
import { canMail } from "../../env.ts";
import { refuse, refuseUntilTomorrow } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import { requireAllowed } from "./blocking.ts";
import type { Settings } from "./changes.ts";
import type { HeldEmail } from "./holder.ts";
import { sameAddress } from "./state.ts";

type Wish = Omit<Settings, "confirmed" | "proof"> & { proof?: string };

export async function setAddress(held: HeldEmail, wish: Wish): Promise<{ confirmed: boolean; proof?: string }> {
  const { env, email } = held;
  const { address } = wish;
  if (!canMail(env)) refuse("mail_unavailable");
  await requireAllowed(held, address);
  const old = email && sameAddress(email.address, address) ? email : undefined;
  const proven = !!wish.proof && (await isProof(env.DB, address, wish.proof));
  const confirmed = proven || !!old?.confirmed || (!!old?.withdrawn && (await isProof(env.DB, address, old.proof)));
  const needsNoMail = confirmed || (!!old?.enabled && !old.withdrawn);
  const asks = !needsNoMail && (await claimConfirmation(env.DB, address));
  // Past the day's limit, a link already sent will do.
  if (!needsNoMail && !asks && !old?.enabled) refuseUntilTomorrow();

  // Whoever holds a leaked link can repeat this request, and must not learn the stored proof by it.
  const shown = proven ? wish.proof : needsNoMail ? undefined : randomToken();
  const settings = { ...wish, confirmed, proof: shown ?? old!.proof };
  return { confirmed: (await held.change({ type: "set", settings, asks })).confirmed, proof: shown };
}

export async function resendConfirmation(held: HeldEmail): Promise<void> {
  const { env, email } = held;
  if (!email || email.withdrawn) refuse("no_channel");
  if (email.confirmed) return;
  await requireAllowed(held, email.address);
  if (!(await claimConfirmation(env.DB, email.address))) refuseUntilTomorrow();
  await held.change({ type: "resend" });
}

/** `token` is known to be this subscription's. */
export async function confirmAddress(
  held: HeldEmail,
  token: string,
): Promise<{ address: string; proof: string; off?: true }> {
  const { address, proof } = held.email!;
  await requireAllowed(held, address);
  await saveProof(held.env.DB, address, proof);
  const { withdrawn } = await held.change({ type: "confirm", token });
  return { address, proof, off: withdrawn || undefined };
}

export async function turnOff({ email, change, remove }: HeldEmail): Promise<void> {
  await (email && !email.confirmed ? change({ type: "withdraw" }) : remove());
}
