// Asks before something that cannot be undone, in the site's own dialog.

import { atom } from "nanostores";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../data/language.ts";
import { Button } from "./controls.tsx";
import { useStore } from "./store.ts";

const question = atom<{ text: string; label: string; answer(isSure: boolean): void } | undefined>();

/** `text` says what will be lost, and `label` names the button that goes on. */
export function askFirst(text: string, label: string): Promise<boolean> {
  question.get()?.answer(false);
  return new Promise((answer) => question.set({ text, label, answer }));
}

/** Every page has this once. */
export function Question(): JSX.Element | null {
  const asked = useStore(question);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), [asked]);
  if (!asked) return null;
  function answer(isSure: boolean): void {
    dialog.current?.close();
    question.set(undefined);
    asked!.answer(isSure);
  }
  return (
    <dialog ref={dialog} role="alertdialog" aria-labelledby="question" onCancel={() => answer(false)}>
      <p id="question">{asked.text}</p>
      <div class="choices">
        <Button label={say("site.goBack")} onClick={() => answer(false)} />
        <Button label={asked.label} primary onClick={() => answer(true)} />
      </div>
    </dialog>
  );
}
