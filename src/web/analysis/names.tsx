import type { JSX } from "preact";
import { AUTHOR, TAG_NAMES } from "../../text/author.ts";
import { Button, Field } from "../ui/controls.tsx";
import { type Study, setTag } from "./study.ts";

/** Each key is kept as it is typed, so closing the dialog in any way loses nothing. */
export function Names({ study, onDone }: { study: Study; onDone: () => void }): JSX.Element {
  function submit(event: Event): void {
    event.preventDefault();
    onDone();
  }
  return (
    <form class="side" onSubmit={submit}>
      {Object.entries(TAG_NAMES).map(([tag, label]) => (
        <Field key={tag} label={label}>
          <input
            autocomplete="off"
            value={study.record.tags[tag] ?? ""}
            onInput={(event) => setTag(study, tag, event.currentTarget.value)}
          />
        </Field>
      ))}
      <Button label={AUTHOR.done} primary />
    </form>
  );
}
