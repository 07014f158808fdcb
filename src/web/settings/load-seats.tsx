// Brings games to this browser from a file of seats that the first release saved.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ID_PATTERN } from "../../game/id.ts";
import { api } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { keepPass, type Pass, passesIn } from "../data/passes.ts";
import { readSeat } from "../data/seat-access.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Field } from "../ui/controls.tsx";

type SavedSeat = Pick<Pass, "id" | "color" | "token">;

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
    throw new PageError("home.badFile");
  }
  return content.seats;
}

/** Each token is tried first, so that an old file cannot push out a newer link. An erased game has none to try. */
async function statusOf(seat: SavedSeat): Promise<Pass["status"] | undefined> {
  try {
    return (await readSeat(seat)).hasPlayer ? "owned" : "free";
  } catch (error) {
    if (hasCode(error, "not_found", "removed")) return undefined;
    if (!hasCode(error, "unauthorized")) throw error;
    const isOver =
      passesIn(seat.id).length === 0 && (await api("GET /api/games/{id}", { params: { id: seat.id } })).result;
    return isOver ? "ended" : undefined;
  }
}

async function loadSeatFile(file: File): Promise<{ count: number; failed: number }> {
  const seats = await parse(file);
  async function keep({ id, color, token }: SavedSeat): Promise<boolean> {
    const status = await statusOf({ id, color, token });
    return !!status && keepPass({ id, color, token, status, openedAt: Date.now() });
  }
  const count = (await Promise.all(seats.map(keep))).filter(Boolean).length;
  return { count, failed: seats.length - count };
}

export function LoadSeats(): JSX.Element {
  const action = useAction();
  const [report, setReport] = useState<{ count: number; failed: number }>();
  async function loadFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = "";
    setReport(undefined);
    if (!file) return;
    setReport(await loadSeatFile(file));
  }
  return (
    <>
      <Field label={say("home.load")}>
        <input
          type="file"
          accept=".json,.txt"
          onChange={({ currentTarget }) => action.run(() => loadFile(currentTarget))}
        />
      </Field>
      <p role="status">{report && say("home.loaded", report)}</p>
      <Alert text={action.error} />
    </>
  );
}
