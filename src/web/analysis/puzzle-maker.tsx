import type { JSX } from "preact";
import { formatMoves, formatPosition, formatRecord, type GameNode } from "../../engine/index.ts";
import { embedFragment, RECORD_FRAME } from "../../picture/embed-address.ts";
import { AUTHOR } from "../../text/author.ts";
import { SHARE } from "../../text/panels.ts";
import { say } from "../client/language.ts";
import { Snippets } from "../ui/share.tsx";
import { Widget } from "../ui/widget.tsx";
import { puzzleFrom } from "./puzzle-tree.ts";
import { boardSnippets } from "./snippets.tsx";

/** The puzzle that starts at `node`, to try and to take away. */
export function PuzzleMaker({ node }: { node: GameNode }): JSX.Element {
  const root = puzzleFrom(node);
  const [solution] = root.children;
  if (!solution) return <p>{say(AUTHOR.noSolution)}</p>;
  const record = formatRecord({ tags: {}, root, result: null });
  const attributes = { mode: "puzzle", position: formatPosition(root.position), moves: formatMoves(root) };
  const link = location.origin + RECORD_FRAME + embedFragment(attributes);
  return (
    <>
      <p>{say(AUTHOR.puzzleHow, { move: solution.text })}</p>
      <Snippets
        snippets={[
          { label: SHARE.link, text: link, preview: <Widget attributes={attributes} /> },
          { label: SHARE.record, text: record },
          ...boardSnippets(attributes),
        ]}
      />
    </>
  );
}
