import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_MESSAGE_LENGTH } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { MESSAGES } from "../../text/game-page.ts";
import { api } from "../client/api.ts";
import { localTime, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { Session } from "./session.ts";

interface Props {
  session: Session;
  draft: string;
  setDraft: (text: string) => void;
}

export function Messages({ session: { game, me, seat, changeSeat }, draft, setDraft }: Props): JSX.Element {
  const action = useAction();
  const messages = seat?.messages ?? [];
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages.length]);
  async function send(): Promise<void> {
    if (draft.trim())
      await changeSeat((asSeat) => api("POST /api/games/{id}/messages", { ...asSeat, body: { text: draft } }));
    setDraft("");
  }
  return (
    <form onSubmit={action.submit(send)}>
      {messages.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
        <div ref={log} class="messages" role="log" tabIndex={0} aria-label={say(MESSAGES.title)}>
          {messages.map(({ by, text, at }) => (
            <p key={at + text} title={localTime(at)}>
              <b>
                <bdi>{nameOf(say, game, by)}</bdi>
              </b>{" "}
              <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      )}
      <div class="row">
        <input
          required
          maxLength={MAX_MESSAGE_LENGTH}
          autocomplete="off"
          aria-label={say(MESSAGES.write)}
          placeholder={say(MESSAGES.write)}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Button label={MESSAGES.send} />
      </div>
      {draft && isTurnOf(game, me!.color) && <small>{say(MESSAGES.withMove)}</small>}
      <Alert text={action.error} />
    </form>
  );
}
