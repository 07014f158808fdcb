// What a player has written about one of the site's games: their private note, and what they added to it here.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type GameNode, lineFrom } from "../../engine/index.ts";
import { idInPath } from "../../game/id.ts";
import { api } from "../data/api.ts";
import { ownSeatsIn } from "../data/games.ts";
import { playerKey } from "../data/identity.ts";
import { localTime, say } from "../data/language.ts";
import { passesIn } from "../data/passes.ts";
import { annotatedCopiesOf, noteDraftIn } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { askFirst } from "../ui/ask.tsx";
import { Button } from "../ui/controls.tsx";
import { useLoading } from "../ui/loading.tsx";
import { useStore } from "../ui/store.ts";
import { type Analysis, addressOf, writeAnalysis } from "./analysis.ts";
import { readAddress } from "./open.tsx";

/** The game of this site that a record is of. */
export function gameIdOf({ record: { tags } }: Analysis): string | undefined {
  const isOurs = tags.Site?.startsWith(`${location.origin}/`);
  return isOurs ? idInPath(tags.Site!.slice(location.origin.length)) : undefined;
}

async function readNote(id: string): Promise<string> {
  const [own] = ownSeatsIn(id);
  const pass = passesIn(id).find(({ status }) => status !== "ended");
  const holder = own ? { token: playerKey(), color: own.color } : pass;
  if (!holder?.token) return "";
  const { token, color } = holder;
  const seat = await api("GET /api/games/{id}/seat", { params: { id }, token, color }).catch(() => undefined);
  return noteDraftIn(id, color).get()?.text ?? seat?.note ?? "";
}

export function NoteOnGame({ id }: { id: string }): JSX.Element | null {
  const { value: note } = useLoading(() => readNote(id));
  if (!note) return null;
  return (
    <details open>
      <summary>{say("note.title")}</summary>
      <p class="as-typed">{note}</p>
    </details>
  );
}

const isAnnotated = (root: GameNode): boolean =>
  lineFrom(root).some((node) => node.comment || node.children.length > 1 || ("marks" in node && node.marks?.length));

/** The comments and variations of a record, which tell one copy from another. */
const additionsIn = (record: string): string =>
  [...record.replace(/^\[.*$|\[%.*?\]/gm, "").matchAll(/\{([^}]*)|\(([^(){]*)/g)]
    .flatMap(([, comment, variation]) => (comment ?? variation)!.trim() || [])
    .join(" · ");

interface Props {
  id: string;
  analysis: Analysis;
  onReplace: (analysis: Analysis) => void;
}

/** Keeps each change, and offers what other sittings kept. No sitting writes over another's, so nothing is lost. */
export function KeptCopies({ id, analysis, onReplace }: Props): JSX.Element {
  const store = annotatedCopiesOf(id);
  const action = useAction();
  const record = writeAnalysis(analysis);
  const shown = useRef(record);
  useLayoutEffect(() => {
    if (record === shown.current) return;
    const { keptAs, cursor } = analysis;
    const copy = isAnnotated(cursor.root) || cursor.onlyTries ? [{ record, at: Date.now() }] : [];
    store.update((copies = []) => {
      const kept = [...copy, ...copies.filter((old) => old.record !== keptAs && old.record !== record)];
      return kept.length > 0 ? kept : undefined;
    });
    analysis.keptAs = shown.current = record;
  }, [record]);

  async function bringBack(kept: string): Promise<void> {
    const { orientation = "", review = "" } = addressOf(analysis);
    onReplace(await readAddress(new URLSearchParams({ game: id, record: kept, orientation, review })));
  }
  async function forget(kept: string): Promise<void> {
    if (await askFirst(say("kept.sure"), say("kept.forget")))
      store.update((copies) => copies?.filter((copy) => copy.record !== kept));
  }
  const others = (useStore(store) ?? []).filter((copy) => copy.record !== analysis.keptAs && copy.record !== record);
  return (
    <>
      {others.map((copy) => (
        <div key={copy.record} class="card">
          {say("kept.offer", { time: localTime(copy.at) })}
          <small class="excerpt">{additionsIn(copy.record)}</small>
          <div class="row">
            <Button label={say("kept.open")} primary onClick={() => action.run(() => bringBack(copy.record))} />
            <Button label={say("kept.forget")} plain onClick={() => forget(copy.record)} />
          </div>
        </div>
      ))}
      <Alert text={action.error} />
    </>
  );
}
