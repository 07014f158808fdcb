import { departuresFrom } from "./documented.ts";

/** A stacking move, a mixed deployment, a bounce, a capture and an exit. White wins. */
export const SHORT_GAME =
  "b1-c2+ b7-a6 c2-b3 h7-g6 b2-b3+ a6-b5 b3xb5 a7-a6 b5*c5,b6,a7 g6-h5 a7xb8 h5-g4 b8-OUT".split(" ");

/** The API, over any `fetch`. Every answer is checked against the OpenAPI document that the site serves. */
export function makeClient(origin: string, send: (request: Request) => Promise<Response> = fetch) {
  let departures;
  async function checkAnswer(method: string, path: string, answer) {
    departures ??= departuresFrom(await (await send(new Request(`${origin}/api/openapi.json`))).json());
    const found = departures(method, new URL(origin + path).pathname, answer);
    if (found.length > 0) throw new Error(`${method} ${path} answered ${answer.status}, but ${found.join("; ")}`);
  }

  async function call(method: string, path: string, { token, body, headers }: any = {}) {
    const raw = typeof body === "string" || body instanceof Uint8Array;
    const response = await send(
      new Request(origin + path, {
        method,
        redirect: "manual",
        body: raw ? body : JSON.stringify(body),
        headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      }),
    );
    const bytes = new Uint8Array(await response.arrayBuffer());
    const text = new TextDecoder().decode(bytes);
    const isJson = response.headers.get("content-type")?.includes("json");
    const answer = {
      status: response.status,
      headers: response.headers,
      bytes,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
    await checkAnswer(method, path, answer);
    return answer;
  }

  /** A game whose creator is White. Black's token is filled in by `join`. */
  async function create(terms = {}, key?: string) {
    const created = await call("POST", "/api/games", { token: key, body: { color: "white", name: "Zoé", ...terms } });
    if (created.status !== 201) throw new Error(created.text);
    const { game, seat, invite } = created.body;
    const path = `/api/games/${game.id}`;
    const table = {
      id: game.id as string,
      path,
      invite: invite.token as string,
      tokens: { white: seat.token as string, black: "" },
      read: async () => (await call("GET", path)).body,
      as: (color, method, suffix, body?, headers?) =>
        call(method, path + suffix, { token: table.tokens[color], body, headers }),
      seat: async (color) => (await table.as(color, "GET", "/seat")).body,
      async join(body = {}, headers = {}) {
        const joined = await call("POST", `${path}/join`, {
          body: { invite: table.invite, name: "René", ...body },
          headers,
        });
        if (joined.status === 200) table.tokens.black = joined.body.seat.token;
        return joined;
      },
      async play(...moves: string[]) {
        let now = await table.read();
        for (const move of moves) {
          const answer = await table.as(now.turn, "POST", "/moves", { move, ply: now.ply, takebacks: now.takebacks });
          if (answer.status !== 200) throw new Error(answer.text);
          now = answer.body;
        }
        return now;
      },
      /** One side offers, and the other accepts. */
      async agree(color, kind) {
        const { offer } = (await table.as(color, "POST", "/offers", { kind })).body;
        return (await table.as(color === "white" ? "black" : "white", "POST", `/offers/${offer.id}/accept`)).body;
      },
    };
    return table;
  }

  async function start(terms = {}) {
    const table = await create(terms);
    await table.join();
    return table;
  }

  return { call, create, start };
}

/** A refusal as "409 stale", for short assertions. */
export const verdict = ({ status, body }) => `${status} ${body?.code ?? ""}`.trim();
