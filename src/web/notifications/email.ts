import { locale } from "../client/language.ts";
import { load, save } from "../client/storage.ts";
import type { KnownAddress } from "../client/stored-shapes.ts";
import type { ChannelOwner } from "./owner.ts";

export const knownAddress = (): KnownAddress | undefined => load("email");

export async function enableEmail(owner: ChannelOwner, address: string, remindersOnly = false): Promise<void> {
  const known = knownAddress();
  const body = { address, remindersOnly, ...locale, proof: known?.address === address ? known.proof : undefined };
  const { proof } = await owner.set.email(body);
  if (proof) save("email", { address, proof });
}
