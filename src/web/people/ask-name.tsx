import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { playerKey } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { playerNamed } from "../data/name.ts";
import { knownName, wasNameAsked } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";

interface Props {
  /** The name that they have in what they have begun already, and the way to change it. */
  given: string;
  give?: (name: string) => Promise<unknown>;
}

/** Asks someone with no name for one. It stays once answered, so that nothing moves under their next tap. */
export function AskName({ given, give }: Props): JSX.Element | null {
  const action = useAction();
  const [isNeeded] = useState(() => !given && !knownName.get() && !wasNameAsked.get());
  const [isSaved, setSaved] = useState(false);
  async function save(fields: FormData): Promise<void> {
    const typed = String(fields.get("name")).trim();
    await give?.(typed);
    if (playerKey()) await playerNamed(typed);
    else knownName.save(typed);
    wasNameAsked.save(true);
    setSaved(true);
  }
  if (!isNeeded) return null;
  // Someone who types their name and then taps Copy has answered too. A field also reports a change when it is
  // taken off the page, or the window is left, and the name may then be half typed.
  function leaveField({ currentTarget: form }: { currentTarget: HTMLFormElement }): void {
    if (document.hasFocus()) queueMicrotask(() => form.isConnected && form.requestSubmit());
  }
  return (
    <form onSubmit={action.submit(save)} onChange={leaveField} onInput={() => setSaved(false)}>
      <div class="row">
        <Field label={say("people.askName")}>
          <input name="name" maxLength={MAX_NAME_LENGTH} autocomplete="nickname" />
        </Field>
        <Button label={say(isSaved ? "people.saved" : "settings.save")} />
      </div>
      <Alert text={action.error} />
    </form>
  );
}
