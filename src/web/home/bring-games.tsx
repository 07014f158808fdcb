// Brings games to this browser by a pasted link, or from a file of seats that the first release saved.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ID_PATTERN } from "../../game/id.ts";
import { api } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import type { SavedSeat } from "../data/seats.ts";
import { keepSeat, readSeat, seatsIn } from "../data/seats.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";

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
async function isUsable(seat: SavedSeat): Promise<boolean> {
  try {
    return (await readSeat(seat)).color === seat.color;
  } catch (error) {
    if (hasCode(error, "not_found", "removed")) return false;
    if (!hasCode(error, "unauthorized")) throw error;
    return seatsIn(seat.id).length === 0 && !!(await api("GET /api/games/{id}", { params: { id: seat.id } })).result;
  }
}

async function loadSeatFile(file: File): Promise<{ count: number; failed: number }> {
  const seats = await parse(file);
  const kept = await Promise.all(seats.map(async (seat) => (await isUsable(seat)) && keepSeat(seat)));
  const count = kept.filter(Boolean).length;
  return { count, failed: seats.length - count };
}

/** An app on an iPhone's Home Screen has no address bar, and links do not open in it. */
function openLink(fields: FormData): void {
  const { origin, pathname, href } = new URL(String(fields.get("link")).trim());
  if (origin !== location.origin || !/^\/(g\/|me$)/.test(pathname)) throw new PageError("home.badLink");
  location.assign(href);
}

export function BringGames({ onLoaded }: { onLoaded: () => unknown }): JSX.Element {
  const action = useAction();
  const [report, setReport] = useState<{ count: number; failed: number }>();
  async function loadFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = "";
    setReport(undefined);
    if (!file) return;
    setReport(await loadSeatFile(file));
    onLoaded();
  }
  return (
    <details>
      <summary>{say("home.bring")}</summary>
      <form class="row" onSubmit={action.submit(openLink)}>
        <Field label={say("home.paste")}>
          <input name="link" type="url" required autocomplete="off" />
        </Field>
        <Button label={say("home.open")} />
      </form>
      <Field label={say("home.load")}>
        <input
          type="file"
          accept=".json,.txt"
          onChange={({ currentTarget }) => action.run(() => loadFile(currentTarget))}
        />
      </Field>
      <p role="status">{report && say("home.loaded", report)}</p>
      <Alert text={action.error} />
    </details>
  );
}
