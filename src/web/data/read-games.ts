// Reads the player's list, and adds to it the seats that this browser holds by their links.

import { atom, batch } from "nanostores";
import type { MyGame, MyGames, RequestOf } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { MAX_GAMES_IN_PROGRESS } from "../../game/limits.ts";
import { api } from "./api.ts";
import { ApiError, hasCode } from "./errors.ts";
import { knownList, noteGamesInProgress, noteOneGame, notePage } from "./games.ts";
import { playerKey } from "./identity.ts";
import { dropPass, keepPass, type Pass } from "./passes.ts";
import { EARLY_RENEWAL, ensurePlayer, findKey, renewCookie, withKey } from "./player.ts";
import { knownName } from "./preferences.ts";
import { compareProgress } from "./progress.ts";

export const PAGE_SIZE = 100;
const CHALLENGES_SHOWN = 10;

/** The challenges that came with the list, once they have. */
export const knownChallenges = atom<MyGames["challenges"]>();

export const knownTournaments = atom<MyGames["tournaments"]>();

/** Reads one page of a player's list, and takes note of it if they are still this browser's. */
async function fetchPage(key: string, cursor?: string, challenges?: "true"): Promise<MyGames> {
  const query = { limit: PAGE_SIZE, cursor, challenges };
  const page = await withKey(key, (asPlayer) => api("GET /api/me/games", { ...asPlayer, query }));
  if (key === playerKey()) notePage(page, !cursor);
  return page;
}

export async function fetchEveryGame(key: string, cursor?: string): Promise<MyGame[]> {
  const { games, next } = await fetchPage(key, cursor);
  return next ? [...games, ...(await fetchEveryGame(key, next))] : games;
}

/** A key that is refused is no failure here, since the page says what has become of it. */
async function readPage(cursor?: string, challenges?: "true"): Promise<void> {
  const key = playerKey();
  if (!key) return;
  try {
    const page = await fetchPage(key, cursor, challenges);
    if (key !== playerKey()) return readPage(undefined, challenges);
    if (page.challenges) knownChallenges.set(page.challenges);
    if (page.tournaments) knownTournaments.set(page.tournaments);
    if (page.progress !== undefined) compareProgress(page.progress);
  } catch (error) {
    if (!hasCode(error, "unauthorized")) throw error;
  }
}

export const readNextPage = (): Promise<void> => readPage(knownList().next ?? undefined);

/** Reads a part of the player's list, and takes note of it if they are still this browser's. */
async function readPart(query: RequestOf<"GET /api/me/games">["query"], note: typeof noteOneGame): Promise<MyGame[]> {
  const key = playerKey();
  const page = key && (await withKey(key, (asPlayer) => api("GET /api/me/games", { ...asPlayer, query })));
  if (!page || key !== playerKey()) return [];
  note(page);
  if (page.challenges) knownChallenges.set(page.challenges);
  return page.games;
}

/** Naming the game that this page is `watching` spares the server a request to its room. */
export const readGamesInProgress = (watching?: string): Promise<MyGame[]> =>
  readPart({ status: "playing", watching }, noteGamesInProgress);

/** A seat's row in the player's list, if it has one. */
export const readListedSeat = async (game: string, color: Color): Promise<MyGame | undefined> =>
  (await readPart({ game }, noteOneGame)).find((row) => row.color === color && !row.lost);

/** The player's invitations come with the row of any one game. */
export const readInvitations = (game: string): Promise<unknown> => readPart({ game, challenges: "true" }, noteOneGame);

async function readPublicChallenges(): Promise<void> {
  const query = { limit: CHALLENGES_SHOWN, tournaments: "true" } as const;
  const { challenges, tournaments = [] } = await api("GET /api/challenges", { query });
  knownChallenges.set({ own: [], public: challenges, received: [], withdrawn: [], closed: [], sent: [] });
  knownTournaments.set({ own: [], public: tournaments });
}

async function refresh(): Promise<void> {
  await findKey();
  await readPage(undefined, "true");
  await (playerKey() ? renewCookie(EARLY_RENEWAL) : readPublicChallenges());
}

let refreshing: Promise<void> | undefined;

/** All that a visit to the home page asks. A call made meanwhile shares its requests. */
export function refreshGames(): Promise<void> {
  refreshing ??= refresh().finally(() => {
    refreshing = undefined;
  });
  return refreshing;
}

/** Adds seats that have no player to the games of this browser's, who is made if need be. It cannot be undone. */
export async function addToMyGames(seats: Pass[]): Promise<void> {
  const key = await ensurePlayer(knownName.get() || (seats[0]?.name ?? ""));
  for (let first = 0; first < seats.length; first += PAGE_SIZE) {
    const offered = seats.slice(first, first + PAGE_SIZE);
    const body = { seats: offered.map(({ id, token }) => ({ id, token })) };
    const { taken, refused } = await withKey(key, (asPlayer) => api("POST /api/me/games", { ...asPlayer, body }));
    const isFull = refused.some(({ code }) => code === "too_many_games");
    batch(() => {
      for (const pass of offered) {
        const code = refused.find(({ id }) => id === pass.id)?.code;
        if (taken.some(({ id, color }) => id === pass.id && color === pass.color)) dropPass(pass);
        else if (code !== "too_many_games")
          keepPass({ ...pass, status: code === "seat_has_player" ? "owned" : "ended" });
      }
    });
    if (isFull) throw new ApiError({ code: "too_many_games", facts: { count: MAX_GAMES_IN_PROGRESS } });
  }
}
