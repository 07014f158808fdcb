import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { GounkiError } from "../../engine/index.ts";
import { describeFault } from "../../text/causes.ts";
import { capitalise } from "../../text/phrase.ts";
import { say } from "../site/language.ts";

export const explain = (error: unknown): string =>
  error instanceof GounkiError ? `${capitalise(describeFault(say, error))}.` : (error as Error).message;

export interface Action {
  busy: boolean;
  error: string;
  /** Runs one piece of work at a time, so that a double click acts once, and keeps its error for showing. */
  run(work: () => unknown): Promise<void>;
  /** The same, as a form's submit handler. */
  submit(work: (fields: FormData) => unknown): (event: Event) => void;
}

export function useAction(): Action {
  const running = useRef(false);
  const [state, setState] = useState({ busy: false, error: "" });
  async function run(work: () => unknown): Promise<void> {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: "" });
    let error = "";
    try {
      await work();
    } catch (caught) {
      error = explain(caught);
    }
    running.current = false;
    setState({ busy: false, error });
  }
  const submit: Action["submit"] = (work) => (event) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    void run(() => work(fields));
  };
  return { ...state, run, submit };
}

export const Alert = ({ text }: { text: string | false | undefined }): JSX.Element | null =>
  text ? (
    <p role="alert" class="alert">
      {text}
    </p>
  ) : null;
