import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { beginsWith, type Line } from "../../../game/lines.ts";
import { say } from "../../data/language.ts";
import type { Notebook } from "../../data/notebook.ts";
import type { Session } from "../../data/session.ts";
import type { Action } from "../../ui/action.tsx";
import { Button } from "../../ui/controls.tsx";
import { editConditionals, repliesIn } from "./lines.tsx";

interface Props {
  session: Session;
  notebook: Notebook;
  action: Action;
  /** The moves on the board, if they are among the seat's lines. */
  shown: Line | undefined;
  onShow: (line: Line) => void;
}

/** Deletes the move on the board with all that follows it, and can bring them back. It serves for one turn. */
export function Deleting({ session, notebook, action, shown, onShow }: Props): JSX.Element {
  const { game, me, seat } = session;
  const [deleted, setDeleted] = useState<{ from: Line; lines: Line[]; conditionals: Line[] }>();

  async function remove(from: Line): Promise<void> {
    const lost = (lines: Line[]): Line[] => lines.filter((line) => beginsWith(line, from));
    const conditionals = lost(seat?.conditionals ?? []);
    const stem = from.slice(0, -1);
    if (conditionals.length > 0) {
      const earlierReplies = repliesIn(stem, game, me!.color);
      await editConditionals(session, { remove: [from], add: earlierReplies && [earlierReplies] });
    }
    setDeleted({ from, lines: lost(notebook.lines), conditionals });
    notebook.change("remove", from);
    notebook.change("add", stem);
    onShow(stem);
  }

  async function undo({ from, lines, conditionals }: NonNullable<typeof deleted>): Promise<void> {
    for (const line of [...lines, ...conditionals]) notebook.change("add", line);
    if (conditionals.length > 0) await editConditionals(session, { add: conditionals });
    setDeleted(undefined);
    onShow(from);
  }

  return (
    <>
      {deleted && (
        <div class="row spread" role="status">
          {say("explore.removed", { move: deleted.from.at(-1)! })}
          <Button label={say("explore.undo")} onClick={() => action.run(() => undo(deleted))} />
        </div>
      )}
      {shown && (
        <Button
          label={say("explore.remove", { move: shown.at(-1)! })}
          onClick={() => action.run(() => remove(shown))}
        />
      )}
    </>
  );
}
