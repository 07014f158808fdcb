import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { describeError } from "../data/errors.ts";
import { say } from "../data/language.ts";

export interface Action {
  busy: boolean;
  /** What the last work threw, and the same in words. */
  thrown: unknown;
  error: string;
  /** Runs some work, and keeps its error for showing. */
  run(work: () => unknown): Promise<void>;
  /** The same, as a form's submit handler. Its button shows that it is busy, and a double click submits once. */
  submit(work: (fields: FormData) => unknown): (event: Event) => void;
}

/** Ignores a call while the promise of the last one is pending. */
export function useOneAtATime(): (work: () => unknown) => void {
  const running = useRef(false);
  return (work) => {
    if (running.current) return;
    running.current = true;
    void Promise.resolve(work()).finally(() => (running.current = false));
  };
}

/** An error is shown only for as long as `about` stays the same. */
export function useAction(about?: unknown): Action {
  const once = useOneAtATime();
  const [state, setState] = useState<{ busy: boolean; thrown?: unknown }>({ busy: false });
  // A refusal arrives with the change that caused it, so it belongs to the first render that has it.
  const subject = useMemo(() => about, [state]);
  async function run(work: () => unknown): Promise<void> {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (thrown) {
      setState({ busy: false, thrown });
    }
  }
  const submit: Action["submit"] = (work) => (event) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    const { submitter } = event as SubmitEvent;
    once(async () => {
      submitter?.setAttribute("aria-busy", "true");
      await run(() => work(fields));
      submitter?.removeAttribute("aria-busy");
    });
  };
  const thrown = subject === about ? state.thrown : undefined;
  return { busy: state.busy, thrown, error: thrown ? describeError(say, thrown) : "", run, submit };
}

/** It scrolls into view, since on a phone its place may be off the screen; a `passive` one does not. */
export function Alert({ text, passive }: { text: string | false | undefined; passive?: boolean }): JSX.Element | null {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!passive) element.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  return text ? (
    <p ref={element} role="alert" class="alert">
      {text}
    </p>
  ) : null;
}
