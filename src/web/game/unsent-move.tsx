import type { JSX } from "preact";
import { PLAY } from "../../text/game-page.ts";
import { say } from "../client/language.ts";
import { type Action, Alert } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { Sending } from "./sending.ts";

/** It is part of the first load, since it is needed when nothing more can be fetched. */
export function UnsentMove({ sending, action }: { sending: Sending; action: Action }): JSX.Element | null {
  if (!sending.failed) return null;
  return (
    <>
      <Alert text={say(PLAY.unsent, { move: sending.failed })} />
      <div class="row">
        <Button label={PLAY.sendAgain} primary onClick={() => action.run(sending.retry)} />
        <Button label={PLAY.discard} onClick={sending.discard} />
      </div>
    </>
  );
}
