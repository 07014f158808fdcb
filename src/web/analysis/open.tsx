// Opens an analysis from an address, a pasted text or a file.

import type { JSX } from "preact";
import type { Game } from "../../api/index.ts";
import { decodeRecord, GounkiError, MAX_RECORD_LENGTH, parseRecords, START } from "../../engine/index.ts";
import { idInPath } from "../../game/id.ts";
import { recordOf } from "../../game/record.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import { type Analysis, analysesOfRecords, analysisOf, analysisOfRecord, turnToAddress } from "./analysis.ts";

const readGame = (id: string): Promise<Game> => api("GET /api/games/{id}", { params: { id } });

async function analysisOfGame(id: string): Promise<Analysis> {
  const game = await readGame(id);
  return analysisOfRecord(parseRecords(recordOf(game, `${location.origin}/g/${id}`))[0]!, game.result ? undefined : id);
}

export async function readAddress(values: URLSearchParams): Promise<Analysis> {
  const [game, record, position] = ["game", "record", "position"].map((name) => values.get(name));
  if (!record) return turnToAddress(game ? await analysisOfGame(game) : analysisOf(position ?? START), values);
  const liveGame = game && !(await readGame(game)).result ? game : undefined;
  return turnToAddress(analysesOfRecords(parseRecords(record), liveGame)[0]!, values);
}

/** A record, a position, or the link of a game or of an analysis. */
export async function readText(text: string): Promise<Analysis[]> {
  const [, path = "", hash] = /^\s*https?:\/\/[^\s/]+(\/[^\s#?]*)[^\s#]*#?(\S*)/.exec(text) ?? [];
  if (path === "/analysis") return [await readAddress(new URLSearchParams(hash))];
  const id = idInPath(path);
  if (id) return [await analysisOfGame(id)];
  if (/^\s*[rs\d()]+\/[rs\d()]+\/\S*(\s+\w)?\s*$/i.test(text)) return [analysisOf(text)];
  return analysesOfRecords(parseRecords(text));
}

export async function readFile(file: File): Promise<Analysis[]> {
  // UTF-16 takes two bytes a character.
  if (file.size > 2 * MAX_RECORD_LENGTH) throw new GounkiError("too_long", { count: MAX_RECORD_LENGTH });
  return readText(decodeRecord(new Uint8Array(await file.arrayBuffer())));
}

export function OpenRecord({ onOpen }: { onOpen: (analyses: Analysis[]) => void }): JSX.Element {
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
