import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_MESSAGE_LENGTH } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { MESSAGES } from "../../text/messages.ts";
import { SITE } from "../../text/site.ts";
import { styleSheet } from "../board/dom.ts";
import { localTime, say } from "../client/language.ts";
import { Alert } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { useMessageSending } from "./message-sending.ts";
import css from "./messages.css";
import type { Session } from "./session.ts";

document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(css)];

interface Props {
  session: Session;
  draft: string;
  setDraft: (text: string | ((now: string) => string)) => void;
}

export function Messages({ session, draft, setDraft }: Props): JSX.Element {
  const { game, me, seat } = session;
  const { action, send } = useMessageSending(session, draft, setDraft);
  const messages = seat?.messages ?? [];
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages.length]);
  return (
    <form onSubmit={action.submit(send)}>
      {messages.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
        <div ref={log} class="messages" role="log" tabIndex={0} aria-label={say(MESSAGES.title)}>
          {messages.map(({ by, text, at }) => (
            <p key={at + text} title={localTime(at)} class={by === me?.color ? "mine" : undefined}>
              <b class="unseen">
                <bdi>{nameOf(say, game, by)}</bdi>
              </b>
              <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      )}
      {seat?.opponentMuted && <small>{say(MESSAGES.muted)}</small>}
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
        <Button label={action.busy ? SITE.sending : MESSAGES.send} />
      </div>
      {draft && isTurnOf(game, me!.color) && <small>{say(MESSAGES.withMove)}</small>}
      <Alert text={action.error} />
    </form>
  );
}
