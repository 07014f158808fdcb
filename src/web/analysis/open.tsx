// Opens an analysis from an address, a pasted text or a file.

import type { JSX } from "preact";
import { type GameRecord, GounkiError, MAX_RECORD_LENGTH, parseRecords, START } from "../../engine/index.ts";
import { type Salvage, salvageRecords, splitRecords } from "../../engine/record/formats.ts";
import { gameAsSeen } from "../../game/avoidance.ts";
import { idInPath } from "../../game/id.ts";
import type { Game } from "../../game/view.ts";
import { attributesAt, RECORD_FRAME, RECORD_LINK } from "../../picture/embed-address.ts";
import { api } from "../data/api.ts";
import { readRecordOf } from "../data/game-record.ts";
import { withKnownNames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { passesIn } from "../data/passes.ts";
import { DAILY, indexOf, loadPuzzle } from "../data/puzzles.ts";
import { readRecordFile } from "../data/record-file.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import {
  type Analysis,
  analysesOfRecords,
  analysisOf,
  analysisOfRecord,
  analysisOfWidget,
  catchUp,
  turnToAddress,
} from "./analysis.ts";

/** Notes that an address holds are opened after this long, even if their game has not answered. */
const GAME_WAIT = 3000;

/** What was opened, and the games of a file that could not be read. */
export interface Opened {
  analyses: Analysis[];
  refused?: Salvage["refused"];
  /** The games of a large file that have yet to be read. */
  unread?: string[];
}

/** A player's own download may have tens of thousands of games. */
const MAX_FILE_BYTES = 50_000_000;
const GAMES_AT_ONCE = 100;

/** Reads the next of a large file's games. One that cannot be read is left out, and named. */
export function readMore({ analyses, refused = [], unread = [] }: Opened): Opened {
  const read = { analyses: [...analyses], refused: [...refused] };
  for (const text of unread.slice(0, GAMES_AT_ONCE)) {
    try {
      read.analyses.push(...analysesOfRecords(parseRecords(text)));
    } catch (error) {
      if (!(error instanceof GounkiError)) throw error;
      // Its line would be counted from the game's start, and not the file's.
      const number = read.analyses.length + read.refused.length + 1;
      read.refused.push({ number, error: new GounkiError(error.code, error.facts) });
    }
  }
  if (read.analyses.length === 0) throw read.refused[0]!.error;
  return { ...read, unread: unread.slice(GAMES_AT_ONCE) };
}

/** A muted opponent keeps their old name. A guest has no list, so their seat is asked. */
async function asItsPlayerSees(game: Game): Promise<Game> {
  const pass = passesIn(game.id).find(({ status }) => status !== "ended");
  const request = pass && { params: { id: game.id }, token: pass.token };
  const seat = request && (await api("GET /api/games/{id}/seat", request).catch(() => undefined));
  return seat ? gameAsSeen(game, seat.color, { mutedAs: seat.opponentMutedAs }) : withKnownNames(game);
}

async function readGame(id: string): Promise<GameRecord> {
  const game = await api("GET /api/games/{id}", { params: { id } });
  return parseRecords(await readRecordOf(await asItsPlayerSees(game)))[0]!;
}

async function analysisOfGame(id: string): Promise<Analysis> {
  const record = await readGame(id);
  return analysisOfRecord(record, record.result ? undefined : id);
}

export async function readAddress(values: URLSearchParams): Promise<Analysis> {
  const [id, record, position] = ["game", "record", "position"].map((name) => values.get(name) ?? undefined);
  if (!record) return turnToAddress(id ? await analysisOfGame(id) : analysisOf(position ?? START), values);
  const notes = turnToAddress({ ...analysesOfRecords(parseRecords(record), id)[0]!, keptAs: record }, values);
  if (!id) return notes;
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, GAME_WAIT));
  const game = await Promise.race([readGame(id).catch(() => undefined), silence]);
  return game ? catchUp(notes, game) : notes;
}

/** A link that this site hands out, to a game, an analysis, a puzzle or a board for a blog. */
async function readLink(url: URL): Promise<Analysis | undefined> {
  const values = new URLSearchParams(url.hash.slice(1));
  if (url.pathname === "/analysis") return readAddress(values);
  if (url.pathname === "/puzzles") {
    const puzzle = await loadPuzzle(indexOf(values.get("n") ?? DAILY), location.origin);
    return analysisOfWidget({ position: puzzle.position, moves: puzzle.moves });
  }
  if (url.pathname === RECORD_FRAME || url.pathname === RECORD_LINK) return analysisOfWidget(attributesAt(url));
  const id = idInPath(url.pathname);
  return id ? analysisOfGame(id) : undefined;
}

/** A record, a position or a link. */
export async function readText(text: string): Promise<Opened> {
  const link = /^\s*(https?:\/\/\S+)/.exec(text)?.[1] ?? "";
  const linked = URL.canParse(link) && (await readLink(new URL(link)));
  if (linked) return { analyses: [linked] };
  if (/^\s*[rs\d()]+\/[rs\d()]+\/\S*(\s+\w)?\s*$/i.test(text)) return { analyses: [analysisOf(text)] };
  const games = splitRecords(text);
  if (text.length > MAX_RECORD_LENGTH || games.length > GAMES_AT_ONCE) return readMore({ analyses: [], unread: games });
  const { records, refused } = salvageRecords(text);
  return { analyses: analysesOfRecords(records), refused };
}

export async function readFile(file: File): Promise<Opened> {
  if (file.size > MAX_FILE_BYTES) throw new GounkiError("too_long", { count: MAX_FILE_BYTES });
  return readText(await readRecordFile(file));
}

export function OpenRecord({ onOpen }: { onOpen: (opened: Opened) => void }): JSX.Element {
  const action = useAction();
  return (
    <form class="side" onSubmit={action.submit(async (fields) => onOpen(await readText(String(fields.get("text")))))}>
      <Field label={say("analysis.paste")}>
        <textarea name="text" class="code" rows={8} required spellcheck={false} />
      </Field>
      <Alert text={action.error} />
      <Button label={say("analysis.read")} primary />
      <Field label={say("analysis.file")}>
        <input
          type="file"
          onChange={({ currentTarget: { files } }) =>
            files?.[0] && action.run(async () => onOpen(await readFile(files[0]!)))
          }
        />
      </Field>
    </form>
  );
}
