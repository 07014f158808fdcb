import { api } from "../client/api.ts";
import { locale } from "../client/language.ts";
import { load, save } from "../client/storage.ts";
import type { KnownAddress } from "../client/stored-shapes.ts";
import type { Session } from "./session.ts";

export const knownAddress = (): KnownAddress | undefined => load("email");

export async function enableEmail(session: Session, address: string, remindersOnly = false): Promise<void> {
  const known = knownAddress();
  const body = { address, remindersOnly, ...locale, proof: known?.address === address ? known.proof : undefined };
  const { proof } = await session.request((asSeat) => api("PUT /api/games/{id}/email", { ...asSeat, body }));
  if (proof) save("email", { address, proof });
  await session.refresh();
}
