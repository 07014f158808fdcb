import { h, type JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { WAITING } from "../../text/board.ts";
import { say } from "../client/language.ts";
import { Computer } from "../computer/client.ts";
import { LoadFailure } from "./loading.tsx";

/** Written in by the build: the address of this release's computer. */
declare const COMPUTER_SCRIPT: string;

/** `ask` never rejects. Show `failure` when there is one: its retry answers the question that is waiting. */
export function useComputer(): { computer: Computer; failure: JSX.Element | undefined } {
  const [, redraw] = useState({});
  const computer = useMemo(() => new Computer(new URL(COMPUTER_SCRIPT, location.href), () => redraw({})), []);
  useEffect(() => () => computer.stop(), []);
  const retry = (): void => computer.retry();
  return { computer, failure: computer.failed ? h(LoadFailure, { text: say(WAITING.noComputer), retry }) : undefined };
}
