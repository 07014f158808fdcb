/**
 * The browser's storage, as stores that a page can draw from. Where the browser refuses a value, or is full, the value
 * lasts as long as the page.
 *
 * @example
 * const solvedPuzzles = stored("puzzles");
 * solvedPuzzles.update((solved = []) => [...solved, 4]);
 * const solved = useStore(solvedPuzzles); // In a component, which is drawn again when any tab changes it.
 */
import { atom, computed, type ReadableAtom } from "nanostores";
import {
  currentFormat,
  formatOf,
  fromEntry,
  KINDS,
  type Kind,
  type KindRules,
  type Shapes,
  type StorageKey,
  toEntry,
} from "./stored-shapes.ts";

const PREFIX = "gounki.";

const rulesOf = (key: StorageKey): KindRules => KINDS[key.split(".")[0] as Kind];
const areaOf = (key: StorageKey): Storage => (rulesOf(key).perTab ? sessionStorage : localStorage);

/** The values that could not be written. */
const unsaved = new Map<string, unknown>();

/** The last write. One by another tab that names no key may have changed anything. */
const lastWrite = atom<{ key?: string; byOtherTab?: boolean }>({});

function entryAt(key: StorageKey): unknown {
  try {
    return JSON.parse(areaOf(key).getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

export const load = <K extends StorageKey>(key: K): Shapes[K] | undefined =>
  (unsaved.has(key) ? unsaved.get(key) : fromEntry(rulesOf(key), entryAt(key))) as Shapes[K] | undefined;

/** What a later release wrote is left alone. */
function write(key: StorageKey, value: unknown): boolean {
  const rules = rulesOf(key);
  if (formatOf(entryAt(key)) > currentFormat(rules)) return false;
  try {
    if (value === undefined) areaOf(key).removeItem(PREFIX + key);
    else areaOf(key).setItem(PREFIX + key, JSON.stringify(toEntry(rules, value)));
    return true;
  } catch {
    return false;
  }
}

/** Says whether the value will outlive the page. `undefined` removes the key. */
export function save<K extends StorageKey>(key: K, value: Shapes[K] | undefined): boolean {
  if (write(key, value)) unsaved.delete(key);
  else unsaved.set(key, value);
  lastWrite.set({ key });
  return isSaved(key);
}

export const isSaved = (key: StorageKey): boolean => !unsaved.has(key);

export function storedKeys(): StorageKey[] {
  const names = [...unsaved.keys()];
  try {
    const written = [localStorage, sessionStorage].flatMap(Object.keys);
    names.push(...written.flatMap((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : [])));
  } catch {
    // Storage that is refused holds nothing.
  }
  return [...new Set(names)].filter((name) => Object.hasOwn(KINDS, name.split(".")[0]!)) as StorageKey[];
}

/** A store of whatever `read` makes of storage. It changes only when that comes out differently. */
export function fromStorage<Value>(read: () => Value): ReadableAtom<Value> {
  const eq = (first: unknown, second: unknown): boolean => JSON.stringify(first) === JSON.stringify(second);
  return Object.assign(computed(lastWrite, read), { eq });
}

export interface Stored<Value> extends ReadableAtom<Value | undefined> {
  save(value: Value | undefined): void;
  /** Changes what is stored now, which another tab may have written an instant ago. */
  update(change: (old: Value | undefined) => Value | undefined): void;
}

const stores = new Map<StorageKey, unknown>();

/** The store of one key. */
export function stored<K extends StorageKey>(key: K): Stored<Shapes[K]> {
  function update(change: (old: Shapes[K] | undefined) => Shapes[K] | undefined): void {
    const old = load(key);
    const changed = change(old);
    // Writing back what was read could undo a write that is still on its way from another tab.
    if (changed === old) lastWrite.set({ key });
    else save(key, changed);
  }
  if (!stores.has(key)) {
    const methods = { update, save: (value: Shapes[K] | undefined) => save(key, value) };
    stores.set(
      key,
      Object.assign(
        fromStorage(() => load(key)),
        methods,
      ),
    );
  }
  return stores.get(key) as Stored<Shapes[K]>;
}

/** Lets the stores follow other tabs. A page calls it once, as it starts. */
export function followOtherTabs(): void {
  unsaved.clear();
  const hear = (key?: string): void => lastWrite.set({ key, byOtherTab: true });
  addEventListener("storage", ({ key }) => hear(key?.replace(PREFIX, "")));
  // A page that Back brings out of the browser's cache heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && hear());
  hear();
}

/** Calls back when another tab may have changed a key of this kind. Returns the function that stops it. */
export const onOtherTabWrite = (kind: Kind, listener: () => void): (() => void) =>
  lastWrite.listen(({ key = kind, byOtherTab }) => byOtherTab && key.split(".")[0] === kind && listener());

export function clearStorage(): void {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Storage that is refused holds nothing.
  }
}
