// Follows a live event by socket. With a player's key, it also says that they are there to be paired.

import type { Tournament } from "../../api/index.ts";
import type { TournamentMessage } from "../../api/tournament.ts";
import { SECOND } from "../../game/limits.ts";
import { noteServerTime } from "./server-time.ts";

/** A ping costs the site nothing, and keeps the player present. */
const PING_INTERVAL = 3 * SECOND;
const LONGEST_SILENCE = 8 * SECOND;
const LONGEST_DELAY = 30 * SECOND;

/** Returns the function that stops it. */
export function followEvent(
  id: string,
  key: string | undefined,
  onChange: (tournament: Tournament) => void,
): () => void {
  let socket: WebSocket;
  let heardAt: number;
  let patience = LONGEST_SILENCE;
  const send = (message: string): unknown => socket.readyState === WebSocket.OPEN && socket.send(message);
  const showKey = (): unknown => key && send(JSON.stringify({ type: "auth", token: key, visible: !document.hidden }));

  function connect(): void {
    heardAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tournaments/${id}/live`);
    socket.onopen = showKey;
    socket.onmessage = ({ data }) => {
      [heardAt, patience] = [Date.now(), LONGEST_SILENCE];
      if (data === "pong") return;
      const { tournament, now }: TournamentMessage = JSON.parse(data);
      noteServerTime(now);
      onChange(tournament);
    };
  }

  // A socket that has closed falls silent too, so one rule serves for both.
  const timer = setInterval(() => {
    if (Date.now() - heardAt < patience) return void send("ping");
    patience = Math.min(patience * 1.5, LONGEST_DELAY);
    socket.close();
    connect();
  }, PING_INTERVAL);
  connect();
  document.addEventListener("visibilitychange", showKey);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", showKey);
    socket.close();
  };
}

/** The game that an entrant is to play now. */
export const gameInPlay = ({ groups }: Tournament, entrant: string | null | undefined): string | undefined =>
  groups[0]?.games.find(({ white, black, result }) => !result && (white === entrant || black === entrant))?.id;
