// An author's tools: comments, marks, changes to the tree, and the names in the record.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isMoveNode, lineFrom, type MoveNode } from "../../engine/index.ts";
import { type Annotation, formatComment, glyphOf, parseComment } from "../../engine/record/annotations.ts";
import { say } from "../data/language.ts";
import { pushFragment, setFragment } from "../ui/address.ts";
import { Button, Field } from "../ui/controls.tsx";
import { type Analysis, addressOf, setTag } from "./analysis.ts";
import { MOVE_MARKS, POSITION_MARKS, withMark } from "./annotate.ts";
import type { AnalysisCursor } from "./cursor.ts";

interface CommentProps {
  cursor: AnalysisCursor;
  part: "lead" | "comment";
  label: string;
}

/** The words of a comment. Its drawings and other commands stay as they are. */
function CommentBox({ cursor, part, label }: CommentProps): JSX.Element {
  const stored = cursor.node[part] ?? "";
  // Reading the comment back would take away the space that has just been typed.
  const typed = useRef<{ annotation: Annotation; stored: string }>(undefined);
  const annotation = typed.current?.stored === stored ? typed.current.annotation : parseComment(stored);
  function write(text: string): void {
    const written = { ...annotation, text };
    typed.current = { annotation: written, stored: formatComment(written) };
    cursor.setComment(typed.current.stored, part);
  }
  return (
    <Field label={label}>
      <textarea
        class="comment"
        rows={2}
        value={annotation.text}
        onInput={(event) => write(event.currentTarget.value)}
      />
    </Field>
  );
}

function Marks({ cursor }: { cursor: AnalysisCursor }): JSX.Element {
  const { marks = [] } = cursor.node;
  const choose = (rivals: readonly number[], mark?: number): void =>
    cursor.annotate({ marks: withMark(marks, rivals, mark) });
  return (
    <div class="choices">
      {MOVE_MARKS.map((mark) => (
        <button
          key={mark}
          type="button"
          aria-label={say(`marks.${mark}`)}
          title={say(`marks.${mark}`)}
          aria-pressed={marks.includes(mark)}
          onClick={() => choose(MOVE_MARKS, marks.includes(mark) ? undefined : mark)}
        >
          {glyphOf(mark)}
        </button>
      ))}
      <select
        aria-label={say("author.assessment")}
        title={say("author.assessment")}
        value={POSITION_MARKS.find((mark) => marks.includes(mark)) ?? 0}
        onChange={(event) => choose(POSITION_MARKS, Number(event.currentTarget.value))}
      >
        <option value={0}>…</option>
        {POSITION_MARKS.map((mark) => (
          <option key={mark} value={mark}>
            {`${glyphOf(mark)}\u2003\u2003${say(`marks.${mark}`)}`}
          </option>
        ))}
      </select>
    </div>
  );
}

/** What the author says of the move shown, or of the start. */
function Notes({ cursor }: { cursor: AnalysisCursor }): JSX.Element {
  const { parent, lead } = cursor.node;
  return (
    <>
      {lead !== undefined && <CommentBox cursor={cursor} part="lead" label={say("author.lead")} />}
      <CommentBox cursor={cursor} part="comment" label={say(parent ? "analysis.comment" : "author.introduction")} />
      {parent && <Marks cursor={cursor} />}
    </>
  );
}

/** What changes the record at the position shown, and the way back from each change. */
export function EditTools({ analysis, onUndo }: { analysis: Analysis; onUndo?: () => void }): JSX.Element {
  const { cursor } = analysis;
  const { node, root, edits } = cursor;

  const undo = edits.can("undo") ? () => cursor.travel("undo") : onUndo;

  // The browser's Back also brings it back, which still works after a reload.
  function remove(move: MoveNode): void {
    setFragment(addressOf(analysis));
    cursor.remove(move);
    pushFragment(addressOf(analysis));
  }

  return (
    <>
      <Notes cursor={cursor} />
      <div class="side-links">
        {undo && <Button label={say("analysis.undo")} onClick={undo} />}
        {edits.can("redo") && <Button label={say("analysis.redo")} onClick={() => cursor.travel("redo")} />}
        {!lineFrom(root).includes(node) && <Button label={say("analysis.promote")} onClick={() => cursor.promote()} />}
        {isMoveNode(node) && <Button label={say("analysis.deleteLine")} onClick={() => remove(node)} />}
      </div>
    </>
  );
}

const TAGS = ["White", "Black", "Event"] as const;

/** Each key is kept as it is typed, so closing the dialog in any way loses nothing. */
export function Names({ analysis, onDone }: { analysis: Analysis; onDone: () => void }): JSX.Element {
  function submit(event: Event): void {
    event.preventDefault();
    onDone();
  }
  return (
    <form class="side" onSubmit={submit}>
      {TAGS.map((tag) => (
        <Field key={tag} label={say(`tags.${tag}`)}>
          <input
            autocomplete="off"
            value={analysis.record.tags[tag] ?? ""}
            onInput={(event) => setTag(analysis, tag, event.currentTarget.value)}
          />
        </Field>
      ))}
      <Button label={say("author.done")} primary />
    </form>
  );
}
