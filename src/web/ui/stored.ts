import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { follow, load, save } from "../client/storage.ts";
import type { Key, Shapes } from "../client/stored-shapes.ts";

type Change<Value> = (old: Value | undefined) => Value | undefined;

/**
 * A stored value as state, for a key that stays the same. A change starts from what is stored now, and other tabs'
 * changes show. If the browser refuses to store it, it lasts as long as the page.
 */
export function useStored<K extends Key>(key: K): [Shapes[K] | undefined, (change: Change<Shapes[K]>) => void] {
  const [value, setValue] = useState(() => load(key));
  const unsaved = useRef<{ value: Shapes[K] | undefined }>(undefined);
  useLayoutEffect(() => follow(key, (stored) => unsaved.current || setValue(stored)), []);
  function change(next: Change<Shapes[K]>): void {
    const old = unsaved.current ? unsaved.current.value : load(key);
    const changed = next(old);
    // Writing back what was read could undo a write that is still on its way from another tab.
    if (changed !== old) unsaved.current = save(key, changed) ? undefined : { value: changed };
    setValue(changed);
  }
  return [value, change];
}
