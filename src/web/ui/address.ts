/** The values after the `#`, which no server sees. */
export const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** A token from the fragment, without the full stop or bracket that a chat may have taken for part of the link. */
export const tokenInFragment = (name: string): string | undefined => /^\w+/.exec(fragment().get(name) ?? "")?.[0];

export function toFragment(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `#${new URLSearchParams(given)}` : "";
}

export const pathToOpponent = (opponent: string): string => `/history${toFragment({ opponent })}`;

export const pathToTable = ({ id, edition }: { id: string; edition: number }): string => `/t/${id}?edition=${edition}`;

/** Changes the address so that Back returns to what the page showed. */
export function pushFragment(values: Record<string, string | number | undefined>): void {
  if (toFragment(values) !== location.hash) history.pushState(null, "", location.pathname + toFragment(values));
}

/** Changes the address with no new entry in the history. */
export function setFragment(values: Record<string, string | number | undefined>): void {
  history.replaceState(null, "", location.pathname + toFragment(values));
}

/** Goes to another page. It settles only once this one is left, so that a button stays locked meanwhile. */
export async function leaveFor(path: string): Promise<void> {
  location.assign(path);
  await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}
