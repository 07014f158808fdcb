import type { ReadableAtom } from "nanostores";
import { useLayoutEffect, useState } from "preact/hooks";

/** A store's value, which draws the component again when it changes. It listens before the page is first painted. */
export function useStore<Value>(store: ReadableAtom<Value>): Value {
  const [, redraw] = useState({});
  const value = store.get();
  useLayoutEffect(() => {
    // Another component's effect may have changed it since this one was drawn.
    if (store.get() !== value) redraw({});
    return store.listen(() => redraw({}));
  }, [store]);
  return value;
}
