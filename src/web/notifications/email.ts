// What a channel's card and the game page's prompt both do with mail.
import { useEffect } from "preact/hooks";
import type { MailMode } from "../../api/channels.ts";
import { locale } from "../data/language.ts";
import { knownAddress } from "../data/preferences.ts";
import type { Subscriber } from "./subscriber.ts";

export async function enableEmail(subscriber: Subscriber, address: string, mode: MailMode = "turns"): Promise<void> {
  const known = knownAddress.get();
  const when = subscriber.isPlayer ? { mode } : { remindersOnly: mode === "reminders" };
  const body = { address, ...locale(), ...when, proof: known?.address === address ? known.proof : undefined };
  const { proof } = await subscriber.change("PUT /email", { body });
  if (proof) knownAddress.save({ address, proof });
}

/** "Stop all mail" tells no other game, so whatever shows mail as on asks, and again on coming back from the inbox. */
export function useEmailCheck(subscriber: Subscriber | undefined): void {
  const hasEmail = !!subscriber?.channels.email;
  useEffect(() => {
    if (!hasEmail) return;
    const ask = (): unknown => document.hidden || subscriber!.change("POST /email/check").catch(() => undefined);
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => document.removeEventListener("visibilitychange", ask);
  }, [hasEmail]);
}
