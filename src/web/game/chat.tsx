// The two players' messages.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SeatView } from "../../api/index.ts";
import { MAX_MESSAGE_LENGTH } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { nameOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { localTime, say } from "../data/language.ts";
import { chatReadUntil, unsentMoveIn } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";

/** The opponent's messages since this device last had the chat open. */
export function useUnread({ game, seat }: Session, reading: boolean): SeatView["messages"] {
  const readUntil = useStore(chatReadUntil(game.id)) ?? "";
  const messages = seat?.messages ?? [];
  const newest = messages.at(-1)?.at;
  useEffect(() => {
    if (reading && newest) chatReadUntil(game.id).save(newest);
  }, [reading, newest]);
  return reading ? [] : messages.filter(({ by, at }) => by !== seat?.color && at > readUntil);
}

type SetDraft = (text: string | ((now: string) => string)) => void;

/** The message being written. It stays until the server has it, whether it is sent alone or with a move. */
export function useMessageDraft({ game, seat }: Session): [string, SetDraft] {
  const [draft, setDraft] = useState(() => unsentMoveIn(game.id).get()?.message ?? "");
  const own = seat?.messages.filter(({ by }) => by === seat.color);
  const counted = useRef(own?.length);
  // The seat tells that a message has arrived, whether or not its own answer ever comes.
  useLayoutEffect(() => {
    const arrived = own?.slice(counted.current ?? Infinity) ?? [];
    counted.current = own?.length;
    setDraft((now) => (arrived.some(({ text }) => text === now.trim()) ? "" : now));
  }, [own?.length]);
  return [draft, setDraft];
}

interface Props {
  session: Session;
  draft: string;
  setDraft: SetDraft;
}

export function Chat({ session, draft, setDraft }: Props): JSX.Element {
  const { game, me, seat } = session;
  const messages = seat?.messages ?? [];
  const action = useAction(messages.filter(({ by }) => by === me?.color).length);
  async function send(): Promise<void> {
    const text = draft.trim();
    if (text) await session.changeSeat((asSeat) => api("POST /api/games/{id}/messages", { ...asSeat, body: { text } }));
    setDraft((now) => (now.trim() === text ? "" : now));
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
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Button label={say(action.busy ? "site.sending" : "chat.send")} />
      </div>
      {draft && isTurnOf(game, me!.color) && <small>{say("chat.withMove")}</small>}
      <Alert text={action.error} />
    </form>
  );
}
