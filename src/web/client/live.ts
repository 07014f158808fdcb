import type { Game, LiveMessage, SeatView } from "../../api/index.ts";

export interface Watcher {
  /** The game's address in the API. */
  url: string;
  lang: string;
  token?: string;
  /** Whether a cached copy will do, and a finished game needs no more watching. */
  casual?: boolean;
  onGame(game: Game): void;
  onSeat?(seat: SeatView): void;
  /** The socket may have missed private news, or has refused the token. If this fails, it is tried again. */
  onSeatStale?(): Promise<void>;
  onConnection(online: boolean): void;
  /** The game does not exist, or no longer. */
  onGone(detail: string): void;
}

const FIRST_DELAY = 1000;
const LONGEST_DELAY = 60_000;
const HEARTBEAT = 30_000;

/** Follows a game by socket, and by polling while there is none. Returns the function that stops it. */
export function watchGame(watcher: Watcher): () => void {
  const { url, token, casual } = watcher;
  const stopper = new AbortController();
  const { signal } = stopper;
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout>;
  let delay = FIRST_DELAY;
  let version = 0;

  function hangUp(): void {
    clearTimeout(timer);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
  }

  function stop(): void {
    stopper.abort();
    hangUp();
  }

  function later(action: () => void, milliseconds: number): void {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(action, milliseconds);
  }

  function retry(): void {
    hangUp();
    later(() => document.hidden || sync(), delay * (0.75 + Math.random() / 4));
    delay = Math.min(delay * 2, LONGEST_DELAY);
  }

  function receive(game: Game): void {
    watcher.onConnection(true);
    if (casual && game.result) stop();
    if (game.version <= version) return;
    version = game.version;
    delay = FIRST_DELAY;
    watcher.onGame(game);
  }

  function connect(): void {
    hangUp();
    const opened = new WebSocket(`${url.replace(/^http/, "ws")}/live`);
    socket = opened;
    later(retry, HEARTBEAT / 3);
    opened.onopen = () => token && opened.send(JSON.stringify({ type: "auth", token }));
    opened.onclose = ({ reason }) => (reason === "done" ? stop() : retry());
    opened.onmessage = ({ data }) => {
      // A phone that changes network leaves a socket that looks open.
      later(() => {
        opened.send("ping");
        later(retry, HEARTBEAT / 3);
      }, HEARTBEAT);
      if (data === "pong") delay = FIRST_DELAY;
      else {
        const message: LiveMessage = JSON.parse(data);
        if (message.type === "game") receive(message.game);
        else if (message.type === "seat") watcher.onSeat?.(message.seat);
      }
    };
  }

  async function sync(): Promise<void> {
    // In case the request hangs.
    later(retry, HEARTBEAT);
    try {
      // The browser's cache adds If-None-Match, and turns a 304 into the copy that it has.
      const headers = { "accept-language": watcher.lang };
      const response = await fetch(url, {
        cache: casual ? "default" : "no-cache",
        credentials: "omit",
        headers,
        signal,
      });
      const body = await response.json();
      if (response.status === 404 || response.status === 410) {
        stop();
        return watcher.onGone(body.detail);
      }
      if (!response.ok) throw new Error(body.code);
      receive(body);
      await watcher.onSeatStale?.();
      if (!signal.aborted) connect();
    } catch {
      if (signal.aborted) return;
      watcher.onConnection(false);
      retry();
    }
  }

  const wake = (): unknown => document.hidden || sync();
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", wake, { signal });
  void sync();
  return stop;
}
