import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { HOME } from "../../text/home.ts";
import { SITE } from "../../text/site.ts";
import { postIdempotent } from "../client/api.ts";
import { say } from "../client/language.ts";
import { keepSeat, pathTo } from "../client/seats.ts";
import { load } from "../client/storage.ts";
import { takeNewSeat } from "../player/new-seat.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check } from "../ui/controls.tsx";
import { CLOCKS, colorIn, TermFields } from "./term-fields.tsx";

const CLOCKS_OR_NONE = [null, ...CLOCKS];

export function NewGame({ position }: { position: string | undefined }): JSX.Element {
  const action = useAction();
  const [listed, setListed] = useState(false);
  const [knownName] = useState(() => load("name") ?? "");
  async function create(fields: FormData): Promise<void> {
    const body = {
      name: String(fields.get("name")),
      color: colorIn(fields),
      clock: CLOCKS_OR_NONE[Number(fields.get("clock"))],
      listed,
      position,
    };

    const mine = await takeNewSeat({
      name: body.name,
      // A form opened before another tab learnt the name is still blank, and must not erase it.
      renamed: body.name !== knownName,
      repeats: !!load("attempt./games"),
      send: (token) => postIdempotent("POST /api/games", { body, token }),
    });
    keepSeat(mine);
    location.assign(pathTo(mine));
    // The form stays locked while the next page loads, so that a slow double click makes one game.
    await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
  }
  return (
    <form class="card" onSubmit={action.submit(create)}>
      <Button label={HOME.create} primary />
      <Alert text={action.error} />
      <details>
        <summary>{say(HOME.options)}</summary>
        <TermFields knownName={knownName} clocks={CLOCKS_OR_NONE} usual={null} />
        <Check label={SITE.listed} checked={listed} onChange={setListed} />
      </details>
    </form>
  );
}
