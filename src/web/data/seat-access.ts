// The ways in which this browser may open a seat of one game, and what a game's page asks of the network for that.

import type { Game, SeatLink, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { api, unanswered } from "./api.ts";
import { hasCode } from "./errors.ts";
import { ownSeatsIn } from "./games.ts";
import { askedAhead, gameInPage } from "./head-start.ts";
import { changeIdentity, currentIdentity, playerKey } from "./identity.ts";
import { say } from "./language.ts";
import { type Watcher, watchGame } from "./live.ts";
import { passesIn } from "./passes.ts";
import { readCookie, readPlayer } from "./player.ts";
import { load, save } from "./storage.ts";

/** The player's key or the token of a link, with the side that it opens, if that is known. */
export interface Credential {
  token: string;
  color?: Color;
}

/** One that names no side stands for any. */
export const isSameCredential = (one: Credential | undefined, other: Credential | undefined): boolean =>
  one?.token === other?.token && (!one?.color || !other?.color || one.color === other.color);

/** With both seats in one browser, each tab keeps the side that it opened. */
export const sideInThisTab = (id: string): Color | undefined => load(`side.${id}`);

export const keepSideInThisTab = (id: string, color: Color): unknown => save(`side.${id}`, color);

/** What this browser can show for a game, best first. With a `side`, only what may open that one. */
export function credentialsFor(id: string, link: string | undefined, side: Color | undefined): Credential[] {
  const [key, passes] = [playerKey(), passesIn(id)];
  const likely = side ?? sideInThisTab(id) ?? ownSeatsIn(id)[0]?.color ?? passes[0]?.color;
  const pass = passes.find(({ color }) => color === likely);
  return [
    ...(link ? [{ token: link }] : []),
    ...(pass ? [{ token: pass.token, color: likely }] : []),
    ...(key ? [{ token: key, color: likely }] : []),
    ...(side ? [] : passes.filter((other) => other !== pass).map(({ token, color }) => ({ token, color }))),
  ];
}

export const readSeat = ({ id, token, color }: Credential & { id: string }): Promise<SeatView> =>
  api("GET /api/games/{id}/seat", { params: { id }, token, color });

/** What a session needs of the network and of its page. */
export interface SeatEffects {
  /** Finds a key that only the cookie still has. If this browser `hadSeat`, it also finds out whether its key has ended. */
  checkIdentity(hadSeat: boolean): Promise<void>;
  /** What the page's HTML has of the game, and of the seat of the link in its address. */
  headStart?: { game?: Game; seat?: Promise<SeatView | undefined> };
  readGame(): Promise<Game>;
  readSeat: typeof readSeat;
  /** Repeats a replacement of the link whose answer was lost, if there is one. */
  resumeReplacement(token: string): Promise<SeatLink> | undefined;
  watch(watcher: Omit<Watcher, "url" | "lang">): () => void;
  /** Puts a token in the page's address, or takes it out. */
  showToken(token: string | undefined): void;
}

async function checkIdentity(hadSeat: boolean): Promise<void> {
  // Erased storage looks like a first visit. A tab that has had its seat was not erased, and may have been forgotten.
  if (!hadSeat && currentIdentity().status === "unknown") {
    await readCookie();
    changeIdentity({ type: "watchedWithoutKey" });
  }
  if (hadSeat && playerKey())
    await readPlayer().catch((error) => hasCode(error, "unauthorized") || Promise.reject(error));
}

export function networkEffects(id: string, origin: string): Omit<SeatEffects, "showToken"> {
  const replacing = "POST /api/games/{id}/seat/token";
  const params = { id };
  return {
    checkIdentity,
    headStart: { game: gameInPage(), seat: askedAhead().seat },
    readGame: () => api("GET /api/games/{id}", { params }),
    readSeat,
    resumeReplacement: (token) => unanswered(replacing, params) && api(replacing, { params, token }),
    watch: (watcher) => watchGame({ ...watcher, url: `${origin}/api/games/${id}`, lang: say.lang }),
  };
}
