import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { HOME } from "../../text/home.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { loadSeatFile } from "./seat-file.ts";

/** An app on an iPhone's Home Screen has no address bar, and links do not open in it. */
function openLink(fields: FormData): void {
  const { origin, pathname, href } = new URL(String(fields.get("link")).trim());
  if (origin !== location.origin || !/^\/(g\/|me$)/.test(pathname)) throw new Error(say(HOME.badLink));
  location.assign(href);
}

export function BringGames({ onLoaded }: { onLoaded: () => unknown }): JSX.Element {
  const action = useAction();
  const [report, setReport] = useState("");
  async function loadFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    input.value = "";
    setReport("");
    if (!file) return;
    setReport(say(HOME.loaded, await loadSeatFile(file)));
    onLoaded();
  }
  return (
    <details>
      <summary>{say(HOME.bring)}</summary>
      <form class="row" onSubmit={action.submit(openLink)}>
        <Field label={HOME.paste}>
          <input name="link" type="url" required autocomplete="off" />
        </Field>
        <Button label={HOME.open} />
      </form>
      <Field label={HOME.load}>
        <input
          type="file"
          accept=".json,.txt"
          onChange={({ currentTarget }) => action.run(() => loadFile(currentTarget))}
        />
      </Field>
      <p role="status">{report}</p>
      <Alert text={action.error} />
    </details>
  );
}
