import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { COLORS } from "../../engine/index.ts";
import { DAY, MAX_NAME_LENGTH, SECOND } from "../../game/limits.ts";
import type { Clock } from "../../game/match.ts";
import { HOME } from "../../text/home.ts";
import { SIDES } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { describeClock } from "../../text/time.ts";
import { postIdempotent } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { keepSeat, pathTo } from "../client/seats.ts";
import { load } from "../client/storage.ts";
import { takeNewSeat } from "../player/new-seat.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { nameDraft } from "../ui/name-draft.ts";

const days = (count: number): number => (count * DAY) / SECOND;

const CLOCKS: (Clock | null)[] = [
  null,
  ...[1, 3, 7, 14].map((count) => ({ perMove: days(count) })),
  { bank: days(3), increment: days(0.5) },
  { bank: days(7), increment: days(1) },
  { bank: days(14), increment: days(2) },
];

export function NewGame({ position }: { position: string | undefined }): JSX.Element {
  const action = useAction();
  const [listed, setListed] = useState(false);
  const [knownName] = useState(() => load("name") ?? "");
  async function create(fields: FormData): Promise<void> {
    const body = {
      name: String(fields.get("name")),
      color: COLORS.find((color) => color === fields.get("color")) ?? ("random" as const),
      clock: CLOCKS[Number(fields.get("clock"))],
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
        <Field label={SITE.name}>
          <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" {...nameDraft(knownName)} />
        </Field>
        <Field label={HOME.color}>
          <select name="color">
            <option value="random">{say(HOME.random)}</option>
            {COLORS.map((color) => (
              <option key={color} value={color}>
                {say(SIDES[color])}
              </option>
            ))}
          </select>
        </Field>
        <Field label={HOME.clock}>
          <select name="clock">
            {CLOCKS.map((clock, index) => (
              <option key={JSON.stringify(clock)} value={index}>
                {describeClock(lang, clock)}
              </option>
            ))}
          </select>
        </Field>
        <Check label={SITE.listed} checked={listed} onChange={setListed} />
      </details>
    </form>
  );
}
