import { computed } from "nanostores";
import { h, type JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Computer } from "../computer/client.ts";
import { say } from "../data/language.ts";
import { LoadFailure } from "./loading.tsx";
import { useStore } from "./store.ts";

/** The build writes in the address of this release's computer. */
declare const COMPUTER_SCRIPT: string;

/** `ask` never rejects. Show `failure` when there is one: its retry answers the questions that are waiting. */
export function useComputers(count: number): { computers: Computer[]; failure: JSX.Element | undefined } {
  const { computers, anyFailed } = useMemo(() => {
    const made = Array.from({ length: count }, () => new Computer(new URL(COMPUTER_SCRIPT, location.href)));
    const failures = made.map(({ failed }) => failed);
    return { computers: made, anyFailed: computed(failures, (...all) => all.includes(true)) };
  }, []);
  const failed = useStore(anyFailed);
  useEffect(
    () => () => {
      for (const computer of computers) computer.stop();
    },
    [],
  );
  function retry(): void {
    for (const computer of computers) computer.retry();
  }
  return { computers, failure: failed ? h(LoadFailure, { text: say("waiting.noComputer"), retry }) : undefined };
}

export function useComputer(): { computer: Computer; failure: JSX.Element | undefined } {
  const { computers, failure } = useComputers(1);
  return { computer: computers[0]!, failure };
}
