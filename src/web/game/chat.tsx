// The two players' messages.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_MESSAGE_LENGTH } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { localTime, say } from "../data/language.ts";
import type { Session } from "../data/session.ts";
import { Alert } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import type { Draft, Unread } from "./messages.ts";

interface Props {
  session: Session;
  draft: Draft;
  unread: Unread;
}

/** It stays in view when the chat is closed. */
export function UnsentMessage({ draft }: { draft: Draft }): JSX.Element | null {
  const [first] = draft.outgoing;
  if (!first || !draft.error) return null;
  return (
    <>
      <Alert text={`${say("chat.unsent", { text: first.text.trim() })} ${draft.error}`} />
      <Button label={say("chat.discard")} onClick={draft.discard} />
    </>
  );
}

export function Chat({ session, draft, unread: { setOnScreen } }: Props): JSX.Element {
  const { game, me, seat } = session;
  const messages = seat?.messages ?? [];
  const count = messages.length + draft.outgoing.length;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [count]);
  useLayoutEffect(() => {
    const last = log.current?.children[messages.length - 1];
    const observer = new IntersectionObserver((changes) => setOnScreen(changes.at(-1)!.isIntersecting));
    if (last) observer.observe(last);
    return () => {
      observer.disconnect();
      setOnScreen(false);
    };
  }, [messages.length]);
  function submit(event: Event): void {
    event.preventDefault();
    draft.send();
  }
  return (
    <form onSubmit={submit}>
      {count > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
        <div ref={log} class="messages" role="log" tabIndex={0} aria-label={say("chat.title")}>
          {messages.map(({ by, text, at }) => (
            <p key={at + text} title={localTime(at)} class={by === me?.color ? "mine" : undefined}>
              <b class="unseen">
                <bdi>{nameOf(say, game, by)}</bdi>
              </b>
              <bdi>{text}</bdi>
            </p>
          ))}
          {draft.outgoing.map(({ id, text }) => (
            <p key={id} title={say("site.sending")} class="mine outgoing">
              <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      )}
      {seat?.opponentMuted && <small>{say("chat.muted")}</small>}
      <div class="row">
        <input
          required
          maxLength={MAX_MESSAGE_LENGTH}
          autocomplete="off"
          aria-label={say("chat.write")}
          placeholder={say("chat.write")}
          value={draft.message}
          onInput={(event) => draft.write(event.currentTarget.value)}
        />
        <Button label={say("chat.send")} />
      </div>
      {draft.message && isTurnOf(game, me!.color) && <small>{say("chat.withMove")}</small>}
    </form>
  );
}
