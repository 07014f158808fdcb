import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";

/** After this long a load is reported as failed, though it is still taken if it comes. */
const PATIENCE = 10_000;

const unloaded = (): string => say(SITE.unloaded);

export const LoadFailure = ({ text, retry }: { text: string; retry: () => unknown }): JSX.Element => (
  <p role="alert" class="alert">
    {text}{" "}
    <button type="button" onClick={retry}>
      {say(SITE.retry)}
    </button>
  </p>
);

interface Loading<Value> {
  value?: Value;
  /** The message and the retry, to show in the value's place. */
  failure?: JSX.Element;
}

/** Loads something once, and again when asked. `load` is told how often it has failed. */
export function useLoading<Value>(
  load: (failures: number) => Promise<Value>,
  explain: (error: unknown) => string = unloaded,
): Loading<Value> {
  const [failures, setFailures] = useState(0);
  const [{ value, problem }, setState] = useState<{ value?: Value; problem?: () => string }>({});
  function retry(): void {
    setState({});
    setFailures(failures + 1);
  }
  useLayoutEffect(() => {
    let current = true;
    const fail = (describe: () => string): unknown => current && setState({ problem: describe });
    const timer = setTimeout(() => fail(unloaded), PATIENCE);
    void load(failures)
      .then(
        (loaded) => current && setState({ value: loaded }),
        (error) => fail(() => explain(error)),
      )
      .then(() => clearTimeout(timer));
    return () => {
      current = false;
    };
  }, [failures]);
  return { value, failure: problem ? <LoadFailure text={problem()} retry={retry} /> : undefined };
}
