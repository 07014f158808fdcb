import { h, type JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Computer } from "../computer/client.ts";
import { say } from "../data/language.ts";
import { LoadFailure } from "./loading.tsx";
import { useStore } from "./store.ts";

/** The build writes in the address of this release's computer. */
declare const COMPUTER_SCRIPT: string;

/** `ask` never rejects. Show `failure` when there is one: its retry answers the question that is waiting. */
export function useComputer(): { computer: Computer; failure: JSX.Element | undefined } {
  const computer = useMemo(() => new Computer(new URL(COMPUTER_SCRIPT, location.href)), []);
  const failed = useStore(computer.failed);
  useEffect(() => () => computer.stop(), []);
  const retry = (): void => computer.retry();
  return {
    computer,
    failure: failed ? h(LoadFailure, { text: say("waiting.noComputer"), retry }) : undefined,
  };
}
