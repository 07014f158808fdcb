import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Annotation, formatComment, glyphOf, parseComment } from "../../engine/record/annotations.ts";
import { AUTHOR, MARK_NAMES } from "../../text/author.ts";
import type { Phrase } from "../../text/phrase.ts";
import { ANALYSIS } from "../../text/study.ts";
import { say } from "../client/language.ts";
import { Field } from "../ui/controls.tsx";
import { MOVE_MARKS, POSITION_MARKS, withMark } from "./annotate.ts";
import type { StudyCursor } from "./study-cursor.ts";

interface CommentProps {
  cursor: StudyCursor;
  part: "lead" | "comment";
  label: Phrase;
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

function Marks({ cursor }: { cursor: StudyCursor }): JSX.Element {
  const { marks = [] } = cursor.node;
  const choose = (rivals: readonly number[], mark?: number): void =>
    cursor.annotate({ marks: withMark(marks, rivals, mark) });
  return (
    <div class="choices">
      {MOVE_MARKS.map((mark) => (
        <button
          key={mark}
          type="button"
          aria-label={say(MARK_NAMES[mark])}
          title={say(MARK_NAMES[mark])}
          aria-pressed={marks.includes(mark)}
          onClick={() => choose(MOVE_MARKS, marks.includes(mark) ? undefined : mark)}
        >
          {glyphOf(mark)}
        </button>
      ))}
      <select
        aria-label={say(AUTHOR.assessment)}
        title={say(AUTHOR.assessment)}
        value={POSITION_MARKS.find((mark) => marks.includes(mark)) ?? 0}
        onChange={(event) => choose(POSITION_MARKS, Number(event.currentTarget.value))}
      >
        <option value={0}>…</option>
        {POSITION_MARKS.map((mark) => (
          <option key={mark} value={mark}>
            {`${glyphOf(mark)}\u2003\u2003${say(MARK_NAMES[mark])}`}
          </option>
        ))}
      </select>
    </div>
  );
}

/** What the author says of the move shown, or of the start. */
export function Notes({ cursor }: { cursor: StudyCursor }): JSX.Element {
  const { parent, lead } = cursor.node;
  return (
    <>
      {lead !== undefined && <CommentBox cursor={cursor} part="lead" label={AUTHOR.lead} />}
      <CommentBox cursor={cursor} part="comment" label={parent ? ANALYSIS.comment : AUTHOR.introduction} />
      {parent && <Marks cursor={cursor} />}
    </>
  );
}
