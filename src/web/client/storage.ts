// A browser may refuse storage, or be full; the pages then work without it.
import {
  currentFormat,
  formatOf,
  fromEntry,
  type Key,
  KINDS,
  type Kind,
  type Rules,
  type Shapes,
  toEntry,
} from "./stored-shapes.ts";

const PREFIX = "gounki.";

const rulesOf = (key: Key): Rules => KINDS[key.split(".")[0] as Kind];
const areaOf = (key: Key): Storage => (rulesOf(key).perTab ? sessionStorage : localStorage);

function entryAt(key: Key): unknown {
  try {
    return JSON.parse(areaOf(key).getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

export const load = <K extends Key>(key: K): Shapes[K] | undefined =>
  fromEntry(rulesOf(key), entryAt(key)) as Shapes[K] | undefined;

/** `undefined` removes the key. Says whether it worked: what a later release wrote is left alone. */
export function save<K extends Key>(key: K, value: Shapes[K] | undefined): boolean {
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

/** Changes what is stored now, which another tab may have written since this one last looked. */
export const update = <K extends Key>(key: K, change: (old: Shapes[K] | undefined) => Shapes[K] | undefined): boolean =>
  save(key, change(load(key)));

/** Calls back when another tab may have changed a key that `matches`. Returns the function that stops it. */
export function followKeys(matches: (key: string) => boolean, listener: () => void): () => void {
  const stopper = new AbortController();
  const { signal } = stopper;
  // No key means that everything was cleared.
  const concerns = (key: string | null): boolean =>
    key === null || (key.startsWith(PREFIX) && matches(key.slice(PREFIX.length)));
  addEventListener("storage", ({ key }) => concerns(key) && listener(), { signal });
  // A page that Back brings out of the browser's cache heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
  return () => stopper.abort();
}

/** Tells of the values that other tabs give to a key. Returns the function that stops it. */
export const follow = <K extends Key>(key: K, listener: (value: Shapes[K] | undefined) => void): (() => void) =>
  followKeys(
    (changed) => changed === key,
    () => listener(load(key)),
  );

export function savedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
