// The two players' messages.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { SeatView } from "../../api/index.ts";
import { MAX_MESSAGE_LENGTH } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { localTime, say } from "../data/language.ts";
import { chatReadUntil, messageDraftIn } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { isInView } from "../ui/screen.ts";
import { useStore } from "../ui/store.ts";

/** The opponent's messages since this device last had the chat before its eyes. */
export function useUnread({ game, seat }: Session, isShown: boolean): SeatView["messages"] {
  const reading = useStore(isInView) && isShown;
  const readUntil = useStore(chatReadUntil(game.id)) ?? "";
  const messages = seat?.messages ?? [];
  const newest = messages.at(-1)?.at;
  useEffect(() => {
    if (reading && newest) chatReadUntil(game.id).save(newest);
  }, [reading, newest]);
  return reading ? [] : messages.filter(({ by, at }) => by !== seat?.color && at > readUntil);
}

export interface Draft {
  /** What goes to the server, alone or with a move. */
  message: string;
  messageId?: string;
  write(text: string): void;
  /** The server has the message with this id. */
  markSent(id: string | undefined): void;
}

/** The message being written. Every tab shares it, and it stays until the server has it. */
export function useMessageDraft({ game, me, seat }: Session): Draft {
  const store = messageDraftIn(game.id, me?.color ?? "");
  const draft = useStore(store);
  const own = seat?.messages.filter(({ by }) => by === seat.color);
  function write(text: string): void {
    const old = store.get();
    const kept = old?.text.trim() === text.trim() ? old : { id: crypto.randomUUID(), after: own?.length ?? 0 };
    store.save(text ? { ...kept, text } : undefined);
  }
  // The seat tells that a message has arrived, whether or not its own answer ever comes.
  useLayoutEffect(() => {
    if (draft && own?.slice(draft.after).some(({ text }) => text === draft.text.trim())) store.save(undefined);
  }, [own?.length]);
  return {
    message: draft?.text ?? "",
    messageId: draft?.id,
    write,
    markSent: (id) => id && store.get()?.id === id && store.save(undefined),
  };
}

export function Chat({ session, draft }: { session: Session; draft: Draft }): JSX.Element {
  const { game, me, seat } = session;
  const messages = seat?.messages ?? [];
  const action = useAction(messages.filter(({ by }) => by === me?.color).length);
  async function send(): Promise<void> {
    const body = { text: draft.message.trim(), messageId: draft.messageId };
    if (body.text) await session.changeSeat((asSeat) => api("POST /api/games/{id}/messages", { ...asSeat, body }));
    draft.markSent(body.messageId);
  }
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [messages.length]);
  return (
    <form onSubmit={action.submit(send)}>
      {messages.length > 0 && (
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
        <Button label={say(action.busy ? "site.sending" : "chat.send")} />
      </div>
      {draft.message && isTurnOf(game, me!.color) && <small>{say("chat.withMove")}</small>}
      <Alert text={action.error} />
    </form>
  );
}
