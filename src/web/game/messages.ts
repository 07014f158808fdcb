// A seat's messages on their way: the one being written, those being sent, and those that have yet to be read.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { SeatView } from "../../api/index.ts";
import { api } from "../data/api.ts";
import { mayWorkLater } from "../data/errors.ts";
import { keepReading } from "../data/polling.ts";
import { chatReadUntil, messageDraftIn, outgoingMessagesIn } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import type { MessageDraft } from "../data/stored-shapes.ts";
import { useAction } from "../ui/action.tsx";
import { isInView } from "../ui/screen.ts";
import { useStore } from "../ui/store.ts";

export interface Unread {
  messages: SeatView["messages"];
  /** The chat says whether its last message is on the screen. */
  setOnScreen(isOnScreen: boolean): void;
}

/** The server counts the unread messages for every device. This one also notes what it has read, for when that cannot be sent. */
export function useUnread({ game, seat, online, changeSeat }: Session): Unread {
  const [isOnScreen, setOnScreen] = useState(false);
  const reading = useStore(isInView) && isOnScreen;
  const until = useStore(chatReadUntil(game.id)) ?? "";
  const counted = seat?.unread ? seat.messages.filter(({ by }) => by !== seat.color).slice(-seat.unread) : [];
  const newest = counted.at(-1)?.at;
  // A new message has yet to be seen, so this does not run for it until the chat has spoken again.
  useLayoutEffect(() => {
    if (reading && newest) chatReadUntil(game.id).save(newest);
  }, [reading]);
  const isServerBehind = counted.some(({ at }) => at <= until);
  useEffect(() => {
    if (!isServerBehind || !online) return;
    const body = { until };
    changeSeat((asSeat) => api("PUT /api/games/{id}/seat/read", { ...asSeat, body })).catch(() => undefined);
  }, [isServerBehind, until, online]);
  return { messages: counted.filter(({ at }) => at > until), setOnScreen };
}

export interface Draft {
  /** What is in the box. It goes to the server alone or with a move. */
  message: string;
  messageId?: string;
  /** What has been sent, and has yet to arrive. */
  outgoing: MessageDraft[];
  /** Why the first of those has not arrived. */
  error: string;
  write(text: string): void;
  /** Empties the box at once. Its message goes after those that were sent before. */
  send(): void;
  /** Gives up the first outgoing message. */
  discard(): void;
}

/** The seat's own messages. Every tab shares them, and each stays until the server has it. */
export function useMessageDraft(session: Session): Draft {
  const { game, me, seat } = session;
  const box = messageDraftIn(game.id, me?.color ?? "");
  const queue = outgoingMessagesIn(game.id, me?.color ?? "");
  const draft = useStore(box);
  const own = seat?.messages.filter(({ by }) => by === seat.color) ?? [];
  // The seat tells that a message has arrived, whether or not its own answer ever comes.
  const hasArrived = ({ text, after }: MessageDraft): boolean =>
    own.slice(after).some((message) => message.text === text.trim());
  const queued = useStore(queue) ?? [];
  const [first] = queued;
  const action = useAction(first?.id);

  function drop(isGone: (message: MessageDraft) => boolean): void {
    const rest = queue.get()?.filter((message) => !isGone(message));
    queue.save(rest?.length ? rest : undefined);
  }
  useLayoutEffect(() => {
    if (draft && hasArrived(draft)) box.save(undefined);
    if (queued.some(hasArrived)) drop(hasArrived);
  }, [own.length]);

  async function post({ text, id }: MessageDraft): Promise<void> {
    const body = { text: text.trim(), messageId: id };
    await session.changeSeat((asSeat) => api("POST /api/games/{id}/messages", { ...asSeat, body }));
    drop((message) => message.id === id);
  }
  const postFirst = (): unknown => first && seat && action.run(() => post(first));
  useLayoutEffect(() => void postFirst(), [first?.id, !seat]);
  useEffect(() => (action.thrown && mayWorkLater(action.thrown) ? keepReading(postFirst) : undefined), [action.thrown]);

  function write(text: string): void {
    const old = box.get();
    const after = own.length + queued.length;
    const kept = old?.text.trim() === text.trim() ? old : { id: crypto.randomUUID(), after };
    box.save(text ? { ...kept, text } : undefined);
  }
  function send(): void {
    const written = box.get();
    if (written?.text.trim()) queue.save([...(queue.get() ?? []), written]);
    box.save(undefined);
  }
  return {
    message: draft?.text ?? "",
    messageId: draft?.id,
    outgoing: queued.filter((message) => !hasArrived(message)),
    error: action.error,
    write,
    send,
    discard: () => drop(({ id }) => id === first?.id),
  };
}
