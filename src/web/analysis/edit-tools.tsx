import type { JSX } from "preact";
import { isMoveNode, lineFrom, type MoveNode } from "../../engine/index.ts";
import { ANALYSIS } from "../../text/study.ts";
import { pushFragment, setFragment } from "../client/address.ts";
import { Button } from "../ui/controls.tsx";
import { Notes } from "./notes.tsx";
import { addressOf, type Study } from "./study.ts";

/** What changes the record at the position shown, and the way back from each change. */
export function EditTools({ study }: { study: Study }): JSX.Element {
  const { cursor } = study;
  const { node, root, edits } = cursor;

  // The browser's Back also brings it back, which still works after a reload.
  function remove(move: MoveNode): void {
    setFragment(addressOf(study));
    cursor.remove(move);
    pushFragment(addressOf(study));
  }

  return (
    <>
      <Notes cursor={cursor} />
      <div class="study-links">
        {edits.can("undo") && <Button label={ANALYSIS.undo} onClick={() => cursor.travel("undo")} />}
        {edits.can("redo") && <Button label={ANALYSIS.redo} onClick={() => cursor.travel("redo")} />}
        {!lineFrom(root).includes(node) && <Button label={ANALYSIS.promote} onClick={() => cursor.promote()} />}
        {isMoveNode(node) && <Button label={ANALYSIS.deleteLine} onClick={() => remove(node)} />}
      </div>
    </>
  );
}
