// The fields that only the sheet "New game" has.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DAY, HOUR, MINUTE, SECOND, VOTES_PER_NETWORK } from "../../game/limits.ts";
import { describeDuration } from "../../text/terms.ts";
import { say } from "../data/language.ts";
import { Field } from "../ui/controls.tsx";

export function Select({
  label,
  name,
  usual,
  options,
}: {
  label: string;
  name: string;
  usual?: string | number;
  options: [value: string | number, text: string][];
}): JSX.Element {
  const [chosen, choose] = useState(usual);
  return (
    <Field label={label}>
      <select name={name} value={chosen ?? options[0]?.[0]} onChange={(event) => choose(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

const VOTE_SECONDS = [MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY].map((time) => time / SECOND);

export function CrowdFields(): JSX.Element {
  const times = VOTE_SECONDS.map((seconds): [number, string] => [
    seconds,
    say("crowd.lasts", { time: describeDuration(say, seconds) }),
  ]);
  return (
    <>
      <Select
        label={say("crowd.length")}
        name="seconds"
        usual={DAY / SECOND}
        options={[...times, [0, say("crowd.byMe")]]}
      />
      <label class="check">
        <input type="checkbox" name="together" />
        {say("crowd.together")}
      </label>
    </>
  );
}

export const crowdIn = (fields: FormData): { seconds?: number; votesPerNetwork?: number } => ({
  seconds: Number(fields.get("seconds")) || undefined,
  votesPerNetwork: fields.has("together") ? VOTES_PER_NETWORK.most : undefined,
});
