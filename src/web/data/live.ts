import type { Game, LiveMessage, ProblemBody, SeatView } from "../../api/index.ts";
import { endOfRest } from "./resting.ts";

/** Why the site is closed to everyone: it has spent its day's quota, or it is being restored. */
export type Closure = { code: "unreachable"; restsUntil: number } | { code: "restoring"; detail: string };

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
  /** Whether the opponent has the game open, which is not known while there is no socket. */
  onPresence?(isThere: boolean | undefined): void;
  onServerTime?(time: number): void;
  /** A quick game's socket has gone quiet or has closed, so its moves may come late; or it works again. */
  onLag?(isLagging: boolean): void;
  onConnection(online: boolean, closure?: Closure): void;
  /** The game does not exist, or no longer. */
  onGone(problem: ProblemBody): void;
}

const FIRST_DELAY = 1000;

interface Pace {
  /** The silence after which the socket is pinged. */
  ping: number;
  /** How long an answer may take before the game is polled as well. */
  answer: number;
  /** How many such waits it takes to give the socket up. */
  waits: number;
  /** The longest time between two tries to connect, each of which also polls. */
  longestDelay: number;
  /** While the opponent is there, it asks this often whether they still are. */
  presence: number;
}

const SLOW: Pace = { ping: 30_000, answer: 10_000, waits: 1, longestDelay: 60_000, presence: 60_000 };

/** A ping costs the site nothing, and in a quick game every second counts. */
const QUICK: Pace = { ping: 1500, answer: 1500, waits: 4, longestDelay: 2000, presence: 5000 };

/** A quick game may wait for hours for its second player, so it is not yet worth polling often. */
const QUICK_WAITING: Pace = { ...QUICK, longestDelay: 10_000 };

/** While there is no socket, a seat is read at most this often, unless its game has changed. */
const SEAT_INTERVAL = 10_000;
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
  let pace = SLOW;
  let isOpponentThere = false;
  let shownAt = 0;
  let seatRead = { at: -Infinity, version };

  function hangUp(): void {
    clearTimeout(timer);
    clearTimeout(socketTimer);
    socketWorks = false;
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
    isOpponentThere = false;
    watcher.onPresence?.(undefined);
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
    later(wake, Math.min(delay, pace.longestDelay) * (0.75 + Math.random() / 4));
    delay = Math.min(delay * 2, SLOW.longestDelay);
  }

  function receive(game: Game): void {
    watcher.onConnection(true);
    if (casual && game.result) stop();
    if (game.version <= version) return;
    version = game.version;
    delay = FIRST_DELAY;
    if (token && game.quick && !game.result) pace = game.status === "playing" ? QUICK : QUICK_WAITING;
    else pace = SLOW;
    watcher.onGame(game);
  }

  function pollInstead(): void {
    socketWorks = false;
    if (pace !== SLOW) watcher.onLag?.(true);
    if (!casual && !document.hidden) void poll();
  }

  function fallBack(): void {
    retry();
    pollInstead();
  }

  /** A slow network must not lose a socket that works, so that is given up only after several waits. */
  function awaitAnswer(waitsLeft = pace.waits): void {
    later(() => {
      if (waitsLeft === 1) return fallBack();
      pollInstead();
      awaitAnswer(waitsLeft - 1);
    }, pace.answer);
  }

  /** A phone that changes network leaves a socket that looks open. */
  function ping(): void {
    // The room does not notice an opponent who has gone quiet until it is asked.
    if (isOpponentThere && !document.hidden && Date.now() - shownAt > pace.presence) showToken();
    else socket?.send("ping");
    awaitAnswer();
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
      watcher.onLag?.(false);
    }
    if ("now" in message && message.now) watcher.onServerTime?.(message.now);
    if (message.type === "game") receive(message.game);
    else if (message.type === "presence") {
      isOpponentThere = message.opponent;
      watcher.onPresence?.(message.opponent);
    } else if (message.type === "seat") watcher.onSeat?.(message.seat);
  }

  function showToken(): void {
    if (!token || socket?.readyState !== WebSocket.OPEN) return;
    shownAt = Date.now();
    socket.send(JSON.stringify({ type: "auth", token, color, visible: !document.hidden }));
  }

  function connect(): void {
    hangUp();
    const opened = new WebSocket(`${url.replace(/^http/, "ws")}/live`);
    socket = opened;
    awaitAnswer();
    if (!casual && pace === SLOW) socketTimer = setTimeout(poll, SOCKET_WAIT);
    opened.onopen = showToken;
    opened.onclose = ({ reason }) =>
      reason === "done" ? finish() : reason === "unauthorized" ? refused() : fallBack();
    opened.onmessage = ({ data }) => {
      if (data !== "pong") hear(JSON.parse(data));
      else if (socketWorks) delay = FIRST_DELAY;
      // After a silence, the room must hear that the player is back.
      else showToken();
      if (socket === opened) later(ping, pace.ping);
    };
  }

  /** Says whether it worked, with more to watch. */
  async function poll(): Promise<boolean> {
    let closure: Closure | undefined;
    try {
      // The browser's cache adds If-None-Match, and turns a 304 into the copy that it has.
      const headers = { "accept-language": watcher.lang };
      // It also makes a request wait for an earlier one that hangs, which a quick game cannot afford.
      const response = await fetch(url, {
        cache: casual ? "default" : pace === SLOW ? "no-cache" : "no-store",
        credentials: "omit",
        headers,
        signal,
      });
      watcher.onServerTime?.(Date.parse(response.headers.get("date") ?? ""));
      const restsUntil = await endOfRest(response);
      if (restsUntil) closure = { code: "unreachable", restsUntil };
      const body = await response.json();
      if (body.code === "restoring") closure = body;
      // A game that was here and is now unknown may be waiting to be restored.
      if (response.status === 410 || (response.status === 404 && !version)) {
        stop();
        watcher.onGone(body);
        return false;
      }
      if (!response.ok) throw new Error(body.code);
      receive(body);
      const isSeatDue = pace === SLOW || version !== seatRead.version || Date.now() - seatRead.at > SEAT_INTERVAL;
      if (!signal.aborted && !socketWorks && isSeatDue) {
        await watcher.onSeatStale?.();
        seatRead = { at: Date.now(), version };
      }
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
    later(retry, SLOW.ping);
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
