import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Phrase, Phrases } from "../../text/phrase.ts";
import { CHANNEL_NAMES, SAFETY } from "../../text/player.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { deletePlayer, keyBeingReplaced, replaceKey } from "./changes.ts";
import { forgetDevice } from "./forget.ts";

function describeReplacement(ended: string[]): string {
  const names: Phrases = CHANNEL_NAMES;
  const channels = ended.map((kind) => (names[kind] ? say(names[kind]) : kind)).join(", ");
  return channels ? `${say(SAFETY.replaced)} ${say(SAFETY.ended, { channels })}` : say(SAFETY.replaced);
}

/** It outlives the key, so that it can say what became of it. */
export function Privacy({ playerKey }: { playerKey: string | undefined }): JSX.Element {
  const action = useAction();
  const [outcome, setOutcome] = useState("");
  const replace = async (old: string): Promise<void> => setOutcome(describeReplacement(await replaceKey(old)));
  async function remove(key: string): Promise<void> {
    await deletePlayer(key);
    setOutcome(say(SAFETY.deleted));
  }
  useEffect(() => {
    const old = keyBeingReplaced();
    if (old) void action.run(() => replace(old));
  }, []);

  function choice(label: Phrase, why: Phrase, question: Phrase, work: () => Promise<void>): JSX.Element {
    async function ask(): Promise<void> {
      if (!confirm(say(question))) return;
      setOutcome("");
      await action.run(work);
    }
    return (
      <div class="field">
        <Button label={label} disabled={action.busy} onClick={ask} />
        <small>{say(why)}</small>
      </div>
    );
  }
  return (
    <section class="card">
      <h2>{say(SAFETY.title)}</h2>
      {outcome && (
        <p role="status" class="urgent" ref={(element) => element?.scrollIntoView({ block: "nearest" })}>
          {outcome}
        </p>
      )}
      <Alert text={action.error} />
      {choice(SAFETY.forget, SAFETY.forgetWhy, SAFETY.forgetSure, forgetDevice)}
      {playerKey && choice(SAFETY.replace, SAFETY.replaceWhy, SAFETY.replaceSure, () => replace(playerKey))}
      {playerKey && choice(SAFETY.delete, SAFETY.deleteWhy, SAFETY.deleteSure, () => remove(playerKey))}
    </section>
  );
}
