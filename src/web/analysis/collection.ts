// The games that the opening explorer draws on. They come from the site's exports, and the browser keeps them.

import { type Color, formatPosition, type GameRecord, lineFrom, type Move, parseNotation } from "../../engine/index.ts";
import { DAY } from "../../game/limits.ts";
import { readRecords } from "../data/api.ts";

export const MOST_GAMES = 1000;
export const GAMES_A_PAGE = 100;

/** After this long all is read again, so that a name or a game that was removed goes from here too. */
const KEPT_FOR = 7 * DAY;
const CACHE = "gounki.collections";

export interface PastGame {
  /** The address of its page. */
  site: string;
  tags: { White?: string; Black?: string; Date?: string };
  winner: Color | null;
  start: string;
  moves: Move[];
}

interface Collection {
  games: PastGame[];
  begunAt: number;
  /** The page of the export to go on from, until it has been read to its end. */
  next?: string;
}

export interface Source {
  /** The address of the export's first page. */
  path: string;
  token?: string;
}

function pastGameOf({ tags: { Site = "", White, Black, Date: date }, root, result }: GameRecord): PastGame[] {
  if (!result || result.reason === "aborted") return [];
  const [, ...played] = lineFrom(root);
  const moves = played.map(({ move }) => move);
  const start = formatPosition(root.position);
  return [{ site: Site, tags: { White, Black, Date: date }, winner: result.winner, start, moves }];
}

/** A key's first part names its player, and is no secret. */
const nameOf = ({ path, token = "" }: Source): string => `${path}&player=${token.slice(0, 19)}`;

async function readKept(source: Source): Promise<Collection | undefined> {
  const kept: Collection | undefined = await (await caches.match(nameOf(source), { cacheName: CACHE }))?.json();
  return kept && Date.now() - kept.begunAt < KEPT_FOR ? kept : undefined;
}

async function keep(source: Source, collection: Collection): Promise<void> {
  await (await caches.open(CACHE)).put(nameOf(source), Response.json(collection));
}

/** Gives a source's games a batch at a time: first those that were kept, then the new, then those never reached. */
export async function* gamesFrom(source: Source): AsyncGenerator<PastGame[]> {
  // A browser that refuses to keep them reads them each time.
  const kept = await readKept(source).catch(() => undefined);
  const collection = kept ?? { games: [], begunAt: Date.now(), next: source.path };
  const known = new Set(collection.games.map(({ site }) => site));
  yield collection.games;

  function readPage(text: string): { fresh: PastGame[]; reachesKnown: boolean } {
    const games = text.trim() ? parseNotation(text).flatMap(pastGameOf) : [];
    const fresh = games.filter(({ site }) => !known.has(site) && known.add(site));
    return { fresh, reachesKnown: !!games.at(-1) && !fresh.includes(games.at(-1)!) };
  }

  const newer: PastGame[] = [];
  for (let path = kept && source.path; path && newer.length < MOST_GAMES; ) {
    const { text, next } = await readRecords(path, source.token);
    const { fresh, reachesKnown } = readPage(text);
    newer.push(...fresh);
    yield fresh;
    path = reachesKnown ? undefined : next;
  }
  collection.games = [...newer, ...collection.games].slice(0, MOST_GAMES);
  if (newer.length > 0) await keep(source, collection).catch(() => undefined);

  let coming: ReturnType<typeof readRecords> | undefined;
  while (collection.next && collection.games.length < MOST_GAMES) {
    const { text, next } = await (coming ?? readRecords(collection.next, source.token));
    // The next page travels while this one is read. If it fails, that is thrown when its turn comes.
    coming = next && collection.games.length + GAMES_A_PAGE < MOST_GAMES ? readRecords(next, source.token) : undefined;
    coming?.catch(() => undefined);
    const wanted = readPage(text).fresh.slice(0, MOST_GAMES - collection.games.length);
    Object.assign(collection, { games: [...collection.games, ...wanted], next });
    await keep(source, collection).catch(() => undefined);
    yield wanted;
  }
}
