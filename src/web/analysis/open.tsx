import type { JSX } from "preact";
import { ANALYSIS } from "../../text/study.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { readFile, readText } from "./source.ts";
import type { Study } from "./study.ts";

export function OpenRecord({ onOpen }: { onOpen: (studies: Study[]) => void }): JSX.Element {
  const action = useAction();
  return (
    <form class="side" onSubmit={action.submit(async (fields) => onOpen(await readText(String(fields.get("text")))))}>
      <Field label={ANALYSIS.paste}>
        <textarea name="text" class="code" rows={8} required spellcheck={false} />
      </Field>
      <Alert text={action.error} />
      <Button label={ANALYSIS.read} primary />
      <Field label={ANALYSIS.file}>
        <input
          type="file"
          onChange={({ currentTarget: { files } }) =>
            files?.[0] && action.run(async () => onOpen(await readFile(files[0]!)))
          }
        />
      </Field>
    </form>
  );
}
