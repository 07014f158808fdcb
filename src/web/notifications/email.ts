import { useEffect } from "preact/hooks";
import type { MailMode } from "../../api/channels.ts";
import { locale } from "../client/language.ts";
import { load, save } from "../client/storage.ts";
import type { KnownAddress } from "../client/stored-shapes.ts";
import type { ChannelOwner } from "./owner.ts";

export const knownAddress = (): KnownAddress | undefined => load("email");

export async function enableEmail(owner: ChannelOwner, address: string, mode: MailMode = "turns"): Promise<void> {
  const known = knownAddress();
  const body = { address, ...locale, proof: known?.address === address ? known.proof : undefined };
  const { proof } = await (owner.playerMail?.set({ ...body, mode }) ??
    owner.set.email({ ...body, remindersOnly: mode === "reminders" }));
  if (proof) save("email", { address, proof });
}

/** "Stop all mail" tells no other game, so whatever shows mail as on asks, and again on coming back from the inbox. */
export function useEmailCheck(check: (() => Promise<void>) | undefined): void {
  useEffect(() => {
    if (!check) return;
    const ask = (): void => void (document.hidden || check().catch(() => undefined));
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => document.removeEventListener("visibilitychange", ask);
  }, [!check]);
}
