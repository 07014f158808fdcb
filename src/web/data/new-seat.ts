import type { SeatLink } from "../../api/index.ts";
import { api } from "./api.ts";
import { hasCode } from "./errors.ts";
import { changeIdentity, playerKey } from "./identity.ts";
import { briefly, ensurePlayer } from "./player.ts";
import { knownName } from "./preferences.ts";
import { keepSeat, type SavedSeat } from "./seats.ts";

interface NewSeat {
  name: string;
  /** Whether the name was changed in the form, and so is the player's from now on. */
  renamed: boolean;
  /** Whether this repeats a request whose answer was lost, and which may have had no key. */
  repeats: boolean;
  send(key: string | undefined): Promise<{ game: { id: string }; seat: SeatLink }>;
}

/** Creates or joins a game as this browser's player, or with none if there is none to be had, and keeps the seat. */
export async function takeNewSeat({ name, renamed, repeats, send }: NewSeat): Promise<SavedSeat> {
  const known = playerKey();
  const key = await ensurePlayer(name);
  // The new name goes first, since a seat that is given no name takes the player's.
  if (renamed && key && (known || name)) await briefly(api("PATCH /api/me", { token: key, body: { name } }));
  const { game, seat } = await send(key).catch((error) => {
    if (!key || !hasCode(error, "unauthorized")) throw error;
    // The refusal may be of the invite, in which case this fails too.
    return send(undefined).then((answer) => {
      changeIdentity({ type: "keyRefused", key });
      return answer;
    });
  });
  const mine = { id: game.id, color: seat.color, token: seat.token };
  if (renamed) knownName.save(name);
  keepSeat(mine, !!key && key === playerKey() && !repeats);
  return mine;
}
