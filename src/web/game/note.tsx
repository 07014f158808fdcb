// A seat's private note. What is typed stays in this browser until the server has it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SeatView } from "../../api/index.ts";
import { MAX_NOTE_LENGTH, SECOND } from "../../game/limits.ts";
import { api } from "../data/api.ts";
import { hasCode } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { noteDraftIn } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { Alert } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { usePolling } from "../ui/poll.ts";
import { useStore } from "../ui/store.ts";

const SAVE_DELAY = 1.5 * SECOND;

function NoteOfSeat({ session, seat }: { session: Session; seat: SeatView }): JSX.Element {
  const { note, noteRevision } = seat;
  const store = noteDraftIn(session.game.id, seat.color);
  const draft = useStore(store);
  const [startsOpen] = useState(!!(draft ?? note));
  const [hasFailed, setFailed] = useState(false);
  const isSaved = !draft || (draft.text === note && (draft.sent ?? note) === note);
  const isOvertaken = !!draft && !isSaved && noteRevision > draft.revision && note !== draft.sent;

  const write = (text: string, revision = draft?.revision ?? noteRevision): void =>
    store.update((old) => ({ ...old, text, revision }));

  async function save(): Promise<void> {
    const typed = store.get();
    if (!typed || isOvertaken) return;
    const { text, revision } = typed;
    store.save({ ...typed, sent: text });
    try {
      await session.changeSeat((asSeat) => api("PUT /api/games/{id}/note", { ...asSeat, body: { text, revision } }));
      setFailed(false);
    } catch (error) {
      setFailed(true);
      if (hasCode(error, "note_changed")) await session.refresh().catch(() => undefined);
    }
  }

  // The seat tells what became of a save, whether or not its own answer ever comes.
  useEffect(() => {
    if (isSaved) store.update(() => undefined);
    else if (note === draft.sent) store.save({ text: draft.text, revision: noteRevision });
  }, [draft, noteRevision]);
  useEffect(() => {
    if (isSaved) return;
    const timer = setTimeout(save, SAVE_DELAY);
    addEventListener("pagehide", save);
    return () => {
      clearTimeout(timer);
      removeEventListener("pagehide", save);
    };
  }, [draft?.text, draft?.revision, isOvertaken]);
  usePolling(hasFailed && !isSaved, save);

  const both = `${note}\n${draft?.text}`;
  return (
    <details class="note" open={startsOpen || isOvertaken}>
      <summary>
        {say("note.title")}
        {(draft || note) && <small>{say(isSaved ? "people.saved" : "explore.saving")}</small>}
      </summary>
      <textarea
        aria-label={say("note.title")}
        placeholder={say("note.hint")}
        rows={3}
        maxLength={MAX_NOTE_LENGTH}
        value={draft?.text ?? note}
        onInput={({ currentTarget }) => write(currentTarget.value)}
      />
      <Alert text={hasFailed && !isSaved && !isOvertaken && say("note.failed")} passive />
      {isOvertaken && (
        <div role="alert" class="alert">
          {say("note.overtaken")}
          <blockquote>{note}</blockquote>
          <div class="row">
            {both.length <= MAX_NOTE_LENGTH && (
              <Button label={say("note.keepBoth")} primary onClick={() => write(both, noteRevision)} />
            )}
            <Button label={say("note.keepMine")} onClick={() => write(draft.text, noteRevision)} />
            <Button label={say("note.keepOther")} onClick={() => store.save(undefined)} />
          </div>
        </div>
      )}
    </details>
  );
}

export const Note = ({ session }: { session: Session }): JSX.Element | null =>
  session.seat ? <NoteOfSeat key={session.seat.color} session={session} seat={session.seat} /> : null;
