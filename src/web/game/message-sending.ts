import { useLayoutEffect } from "preact/hooks";
import { api } from "../client/api.ts";
import { type Action, useAction } from "../ui/action.tsx";
import type { Session } from "./session.ts";

/** The message that has had no answer. It outlives the chat, which may be closed meanwhile. */
let unconfirmed: { text: string; key: string; sentBefore: number } | undefined;

/** The draft stays in its box until the server has it. Sending it again cannot deliver it twice. */
export function useMessageSending(
  { me, seat, changeSeat }: Session,
  draft: string,
  changeDraft: (change: (now: string) => string) => void,
): { action: Action; send(): Promise<void> } {
  const own = seat?.messages.filter(({ by }) => by === me?.color) ?? [];
  const action = useAction(own.length);

  function confirm(text: string): void {
    if (unconfirmed?.text === text) unconfirmed = undefined;
    changeDraft((now) => (now.trim() === text ? "" : now));
  }

  useLayoutEffect(() => {
    const arrived = own.slice(unconfirmed?.sentBefore).find(({ text }) => text === unconfirmed?.text);
    if (arrived) confirm(arrived.text);
  }, [own.length]);

  async function send(): Promise<void> {
    const text = draft.trim();
    if (!text) return confirm(text);
    if (unconfirmed?.text !== text) unconfirmed = { text, key: crypto.randomUUID(), sentBefore: own.length };
    const { key } = unconfirmed;
    await changeSeat((asSeat) => api("POST /api/games/{id}/messages", { ...asSeat, body: { text } }, key));
    confirm(text);
  }
  return { action, send };
}
