// Keeps one person from becoming two players: it leads back to their games, and asks before it makes a new player.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { identity, keyOf } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { type WhoQuestion, whoQuestion } from "../data/player.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { lazy } from "../ui/loading.tsx";
import { useStore } from "../ui/store.ts";

const Answers = lazy(async () => (await import("./answers.tsx")).Answers);

/** A page that may make a player, or that offers the way back to one, has this once. */
export function WhoDialog(): JSX.Element | null {
  const question = useStore(whoQuestion);
  const key = keyOf(useStore(identity));
  function close(): void {
    question?.answer?.(false);
    whoQuestion.set(undefined);
  }
  // The link that answers it may have been opened in another tab.
  useEffect(() => void (key && close()), [key]);
  if (!question) return null;
  return (
    <Dialog title={titleOf(question)} onClose={close}>
      <Answers question={question} />
    </Dialog>
  );
}

function titleOf({ guest, answer }: WhoQuestion): string {
  if (!guest) return say("who.playedBefore");
  if (!answer) return say("who.getMine");
  return guest.name ? say("who.areYou", { name: guest.name }) : say("who.playedBefore");
}

/** Every form that would make a player offers this. */
export function PlayedBefore(): JSX.Element | null {
  const hasPlayer = !!keyOf(useStore(identity));
  return hasPlayer ? null : <Button label={say("who.playedBefore")} plain onClick={() => whoQuestion.set({})} />;
}
