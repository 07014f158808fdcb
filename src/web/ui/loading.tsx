import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { describeError, mayWorkLater, PageError } from "../data/errors.ts";
import { loadLaterSentences, say } from "../data/language.ts";
import { usePolling } from "./poll.ts";

/** After this long a load is reported as failed, though it is still taken if it comes. */
const LOAD_TIMEOUT = 10_000;

const RETRY_AFTER = 5000;

const bringIntoView = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

export const LoadFailure = ({ text, retry }: { text: string; retry: () => unknown }): JSX.Element => (
  <p role="alert" class="alert" ref={bringIntoView}>
    {text}{" "}
    <button type="button" onClick={retry}>
      {say("site.retry")}
    </button>
  </p>
);

interface Loading<Value> {
  value?: Value;
  /** The message and the retry, to show in the value's place. */
  failure?: JSX.Element;
}

/** Loads something once, and again when asked or when `occasion` changes. `load` is told how often it has failed. */
export function useLoading<Value>(load: (failures: number) => Promise<Value>, occasion?: unknown): Loading<Value> {
  const [failures, setFailures] = useState(0);
  const [{ value, problem }, setState] = useState<{ value?: Value; problem?: unknown }>({});
  function retry(): void {
    setState({});
    setFailures(failures + 1);
  }
  useLayoutEffect(() => {
    let current = true;
    const fail = (error: unknown): unknown => current && setState({ problem: error });
    const timer = setTimeout(() => fail(new PageError("site.unloaded")), LOAD_TIMEOUT);
    void load(failures)
      .then((loaded) => current && setState({ value: loaded }), fail)
      .then(() => clearTimeout(timer));
    return () => {
      current = false;
    };
  }, [failures, occasion]);
  // An error goes away with its cause. It stays in view during each try, so that nothing flickers.
  usePolling(mayWorkLater(problem), () => setFailures(failures + 1), RETRY_AFTER);
  return { value, failure: problem ? <LoadFailure text={describeError(say, problem)} retry={retry} /> : undefined };
}

/** A component that is fetched when it is first shown. A `quiet` one is small, and shows nothing meanwhile. */
export function lazy<Props extends object>(
  fetchComponent: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props: Props) => {
    const { failure } = useLoading(async (failures) => {
      try {
        Loaded ??= (await Promise.all([fetchComponent(), loadLaterSentences()]))[0];
      } catch (error) {
        // Some browsers never ask twice for a module, and a new release may have removed it. A reload mends both.
        if (failures > 0 && (await fetch("/sw.js", { method: "HEAD" })).ok) location.reload();
        throw error;
      }
    });
    if (Loaded) return <Loaded {...props} />;
    if (failure) return failure;
    return quiet ? null : <p>{say("site.loading")}</p>;
  };
}
