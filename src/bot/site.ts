// The two ways to talk to a site: requests and sockets. Both outlast an outage.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../game/limits.ts";

const TIMEOUT = 30 * SECOND;
const PING_EVERY = 45 * SECOND;

/** Doubles from about a second to five minutes. The jitter keeps bots from coming back all at once. */
export const backoff = (failures: number): number =>
  Math.min(SECOND * 2 ** failures, 5 * MINUTE) * (0.75 + Math.random() / 4);

/** The site said no, and asking again would not help. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, detail: string) {
    super(detail);
    this.code = code;
  }
}

export interface Listener {
  isOpen(): boolean;
  stop(): void;
}

export class Site {
  readonly origin: string;
  /** A `Retry-After` holds back every request, not only the one that met it. */
  #quietUntil = 0;

  constructor(origin: string) {
    this.origin = origin;
  }

  /** Repeats a request until it is answered or refused. Every copy has the same `Idempotency-Key`. */
  async call<Answer>(method: string, path: string, token?: string, body?: object): Promise<Answer> {
    const headers = {
      "content-type": "application/json",
      "idempotency-key": randomUUID(),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    for (let failures = 0; ; failures++) {
      while (Date.now() < this.#quietUntil) await sleep(this.#quietUntil - Date.now());
      try {
        return await this.#send<Answer>(path, { method, headers, body: JSON.stringify(body) });
      } catch (error) {
        if (error instanceof Refusal) throw error;
        const { message } = ((error as Error).cause ?? error) as Error;
        console.error(`${method} ${path} failed, and will be tried again: ${message}`);
        await sleep(backoff(failures));
      }
    }
  }

  async #send<Answer>(path: string, request: RequestInit): Promise<Answer> {
    const response = await fetch(this.origin + path, {
      ...request,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const text = await response.text();
    const elsewhere = response.headers.get("location");
    if (elsewhere && !response.ok)
      throw new Refusal("moved", `${this.origin} leads to ${elsewhere}. Give the site's own address.`);
    const isOurs = response.headers.get("content-type")?.includes("json");
    if (isOurs && response.ok) return JSON.parse(text);
    if (isOurs && response.status < 500 && response.status !== 429) {
      const { code, detail } = JSON.parse(text);
      throw new Refusal(code, detail ?? `The site answered ${response.status}.`);
    }
    const seconds = Number(response.headers.get("retry-after"));
    if (seconds > 0) this.#quietUntil = Date.now() + seconds * SECOND;
    throw new Error(`the answer was ${response.status}${isOurs ? "" : ", and not from Gounki's API"}`);
  }

  /** Keeps a socket open. The site begins each connection with how things stand, so a gap loses nothing. */
  listen<Message>(path: string, hear: (message: Message) => void, lost: () => void, key?: string): Listener {
    const url = this.origin.replace(/^http/, "ws") + path;
    let socket: WebSocket;
    let timer: NodeJS.Timeout;
    let failures = 0;
    let wasHeard = false;

    function stop(): void {
      clearTimeout(timer);
      socket.onmessage = socket.onclose = socket.onerror = null;
      socket.close();
    }

    function reconnect(): void {
      stop();
      timer = setTimeout(connect, backoff(failures));
      failures++;
      if (wasHeard) lost();
      wasHeard = false;
    }

    /** A connection can die without a word. The site answers a ping without waking anything. */
    function ping(): void {
      socket.send("ping");
      timer = setTimeout(reconnect, TIMEOUT);
    }

    function connect(): void {
      socket = new WebSocket(url, { headers: key ? { authorization: `Bearer ${key}` } : {} });
      timer = setTimeout(reconnect, TIMEOUT);
      socket.onclose = socket.onerror = reconnect;
      socket.onmessage = ({ data }) => {
        wasHeard = true;
        clearTimeout(timer);
        timer = setTimeout(ping, PING_EVERY);
        // Only a connection that has lasted until a ping counts as a success.
        if (data === "pong") failures = 0;
        else hear(JSON.parse(data));
      };
    }

    connect();
    return { isOpen: () => socket.readyState === WebSocket.OPEN, stop };
  }
}
