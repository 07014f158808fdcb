type Fields = Record<string, string | number | boolean | undefined>;

/** Writes one line of JSON. Callers pass ids and codes, never a token, an address or a destination. */
export function log(event: string, fields: Fields): void {
  console.log(JSON.stringify({ event, ...fields }));
}

/** Other people's errors quote addresses, URLs and query parameters, so those are blanked. */
export function describeError(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return String(cause)
    .slice(0, 300)
    .replace(/params:[\s\S]*|\S+@\S+|\w+:\/\/\S+|[\w+/=-]{24,}/g, "…");
}
