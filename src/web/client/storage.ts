// A browser may refuse storage, or be full; the pages then work without it.

const PREFIX = "gounki.";

export function load<Value>(key: string, area: "localStorage" | "sessionStorage" = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes the key. Says whether it worked. */
export function save(key: string, value: unknown, area: "localStorage" | "sessionStorage" = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function savedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
