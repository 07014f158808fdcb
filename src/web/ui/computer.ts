import { useEffect, useMemo } from "preact/hooks";
import { Computer } from "../computer/client.ts";

export function useComputer(): Computer {
  const computer = useMemo(() => new Computer(new URL("/widget-computer.js", location.href)), []);
  useEffect(() => () => computer.stop(), []);
  return computer;
}
