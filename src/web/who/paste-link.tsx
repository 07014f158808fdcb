import type { JSX } from "preact";
import { PageError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";

function openLink(fields: FormData): void {
  const { origin, pathname, href } = new URL(String(fields.get("link")).trim());
  if (origin !== location.origin || !/^\/(g\/|me$|mail$)/.test(pathname)) throw new PageError("home.badLink");
  location.assign(href);
}

/** An app on an iPhone's Home Screen has no address bar, and links do not open in it. */
export function PasteLink({ label }: { label: string }): JSX.Element {
  const action = useAction();
  return (
    <>
      <form class="row" onSubmit={action.submit(openLink)}>
        <Field label={label}>
          <input name="link" type="url" required autocomplete="off" />
        </Field>
        <Button label={say("home.open")} />
      </form>
      <Alert text={action.error} />
    </>
  );
}
