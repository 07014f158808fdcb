import type { Game, LiveMessage, ProblemBody, SeatView } from "../../api/index.ts";
import { endOfRest } from "./resting.ts";

/** Why the site is closed to everyone: it has spent its day's quota, or it is being restored. */
export type Closure = { code: "unreachable"; restsUntil: number } | { code: "restoring" };

export interface Watcher {
  /** The game's address in the API. */
  url: string;
  lang: string;
  /** A seat's token, or a player's key with the side that it is to open. */
  token?: string;
  color?: string;
  /** Whether a cached copy will do, and a finished game needs no more watching. */
  casual?: boolean;
  onGame(game: Game): void;
  onSeat?(seat: SeatView): void;
  /** The socket has not brought the seat. If this fails, it is tried again. */
  onSeatStale?(): Promise<void>;
  /** The socket has refused the token. Unless the watching is stopped, it tries again later. */
  onRefused?(): unknown;
  /** Whether the opponent has the game open. */
  onPresence?(isThere: boolean): void;
  /** How far the server's clock is ahead of this device's, in milliseconds. */
  onClockOffset?(offset: number): void;
  onConnection(online: boolean, closure?: Closure): void;
  /** The game does not exist, or no longer. */
  onGone(problem: ProblemBody): void;
}

const FIRST_DELAY = 1000;
const LONGEST_DELAY = 60_000;
const HEARTBEAT = 30_000;
/** How long a socket may keep the page waiting before the game is fetched as well. */
const SOCKET_WAIT = 2000;

/**
 * Follows a game by socket, and by polling while there is none. A socket that works brings the game and the seat,
 * so it is the only request. Returns the function that stops it.
 */
export function watchGame(watcher: Watcher): () => void {
  const { url, token, color, casual } = watcher;
  const stopper = new AbortController();
  const { signal } = stopper;
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout>;
  let socketTimer: ReturnType<typeof setTimeout>;
  let socketWorks = false;
  let delay = FIRST_DELAY;
  let version = 0;

  function hangUp(): void {
    clearTimeout(timer);
    clearTimeout(socketTimer);
    socketWorks = false;
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
    watcher.onPresence?.(false);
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
    later(wake, delay * (0.75 + Math.random() / 4));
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

  function fallBack(): void {
    retry();
    if (!casual && !document.hidden) void poll();
  }

  function refused(): void {
    retry();
    watcher.onRefused?.();
  }

  /** An erased game will never change again, but its page must still learn that the token has no use. */
  async function finish(): Promise<void> {
    retry();
    if (!token || (await poll())) stop();
  }

  function hear(message: LiveMessage): void {
    if (message.type === "seat" || !token) {
      socketWorks = true;
      clearTimeout(socketTimer);
    }
    if (message.type === "game" && message.now) watcher.onClockOffset?.(message.now - Date.now());
    if (message.type === "game") receive(message.game);
    else if (message.type === "presence") watcher.onPresence?.(message.opponent);
    else if (message.type === "seat") watcher.onSeat?.(message.seat);
  }

  function showToken(): void {
    if (token && socket?.readyState === WebSocket.OPEN)
      socket.send(JSON.stringify({ type: "auth", token, color, visible: !document.hidden }));
  }

  function connect(): void {
    hangUp();
    const opened = new WebSocket(`${url.replace(/^http/, "ws")}/live`);
    socket = opened;
    later(fallBack, HEARTBEAT / 3);
    if (!casual) socketTimer = setTimeout(poll, SOCKET_WAIT);
    opened.onopen = showToken;
    opened.onclose = ({ reason }) =>
      reason === "done" ? finish() : reason === "unauthorized" ? refused() : fallBack();
    opened.onmessage = ({ data }) => {
      // A phone that changes network leaves a socket that looks open.
      later(() => {
        opened.send("ping");
        later(fallBack, HEARTBEAT / 3);
      }, HEARTBEAT);
      if (data === "pong") delay = FIRST_DELAY;
      else hear(JSON.parse(data));
    };
  }

  /** Says whether it worked, with more to watch. */
  async function poll(): Promise<boolean> {
    let closure: Closure | undefined;
    try {
      // The browser's cache adds If-None-Match, and turns a 304 into the copy that it has.
      const headers = { "accept-language": watcher.lang };
      const response = await fetch(url, {
        cache: casual ? "default" : "no-cache",
        credentials: "omit",
        headers,
        signal,
      });
      const restsUntil = await endOfRest(response);
      if (restsUntil) closure = { code: "unreachable", restsUntil };
      const body = await response.json();
      if (body.code === "restoring") closure = { code: body.code };
      // A game that was here and is now unknown may be waiting to be restored.
      if (response.status === 410 || (response.status === 404 && !version)) {
        stop();
        watcher.onGone(body);
        return false;
      }
      if (!response.ok) throw new Error(body.code);
      receive(body);
      if (!signal.aborted && !socketWorks) await watcher.onSeatStale?.();
      return !signal.aborted;
    } catch {
      if (!signal.aborted && !socketWorks) watcher.onConnection(false, closure);
      return false;
    }
  }

  /** A cached copy costs the server less than a socket, and may show that the game needs none. */
  async function pollThenConnect(): Promise<void> {
    hangUp();
    // The request may hang.
    later(retry, HEARTBEAT);
    if (await poll()) connect();
    else if (!socket) retry();
  }

  const start = casual ? pollThenConnect : connect;
  const wake = (): unknown => document.hidden || start();
  document.addEventListener("visibilitychange", () => (document.hidden ? showToken() : start()), { signal });
  addEventListener("online", wake, { signal });
  void start();
  return stop;
}
