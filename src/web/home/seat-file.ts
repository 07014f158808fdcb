import { ID_PATTERN } from "../../game/id.ts";
import { HOME } from "../../text/home.ts";
import { api, hasCode } from "../client/api.ts";
import { say } from "../client/language.ts";
import { keepSeat, readSeat, type SavedSeat, seatsIn } from "../client/seats.ts";

const FORMAT = "gounki-seats-1";
const MAX_BYTES = 1_000_000;

const isSeat = (seat: Partial<SavedSeat> | null): seat is SavedSeat =>
  ID_PATTERN.test(`${seat?.id}`) && /^(white|black)$/.test(`${seat?.color}`) && /^\w{1,100}$/.test(seat?.token ?? "");

async function parse(file: File): Promise<SavedSeat[]> {
  const content =
    file.size > MAX_BYTES
      ? undefined
      : await file
          .text()
          .then(JSON.parse)
          .catch(() => undefined);
  if (content?.format !== FORMAT || !Array.isArray(content.seats) || !content.seats.every(isSeat)) {
    throw new Error(say(HOME.badFile));
  }
  return content.seats;
}

/** Each token is tried first, so that an old file cannot push out a newer link. An erased game has none to try. */
async function isUsable(seat: SavedSeat): Promise<boolean> {
  try {
    return (await readSeat(seat)).color === seat.color;
  } catch (error) {
    if (hasCode(error, "not_found", "removed")) return false;
    if (!hasCode(error, "unauthorized")) throw error;
    return seatsIn(seat.id).length === 0 && !!(await api("GET /api/games/{id}", { params: { id: seat.id } })).result;
  }
}

export async function loadSeatFile(file: File): Promise<{ count: number; failed: number }> {
  const seats = await parse(file);
  const kept = await Promise.all(seats.map(async (seat) => (await isUsable(seat)) && keepSeat(seat)));
  const count = kept.filter(Boolean).length;
  return { count, failed: seats.length - count };
}
