/** What another of a player's devices would ask of the API. */
export function players(origin: string) {
  async function call(method: string, path: string, token?: string, body?: unknown) {
    const headers = {
      "content-type": "application/json",
      "idempotency-key": crypto.randomUUID(),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    return (await fetch(`${origin}/api${path}`, { method, headers, body: JSON.stringify(body) })).json();
  }
  return {
    call,
    newKey: async () => (await call("POST", "/players", undefined, {})).key,
    takeIn: (key: string, ...seats) => call("POST", "/me/games", key, { seats }),
  };
}
