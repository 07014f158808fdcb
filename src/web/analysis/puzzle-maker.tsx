import type { JSX } from "preact";
import { formatMoves, formatPosition, formatRecord, type GameNode } from "../../engine/index.ts";
import { embedFragment, RECORD_FRAME } from "../../picture/embed-address.ts";
import { say } from "../data/language.ts";
import { Snippets } from "../share/snippets.tsx";
import { Widget } from "../ui/widget.tsx";
import { puzzleFrom } from "./puzzle-tree.ts";
import { boardSnippets } from "./snippets.tsx";

/** The puzzle that starts at `node`, to try and to take away. */
export function PuzzleMaker({ node }: { node: GameNode }): JSX.Element {
  const root = puzzleFrom(node);
  const [solution] = root.children;
  if (!solution) return <p>{say("author.noSolution")}</p>;
  const record = formatRecord({ tags: {}, root, result: null });
  const attributes = { mode: "puzzle", position: formatPosition(root.position), moves: formatMoves(root) };
  const link = location.origin + RECORD_FRAME + embedFragment(attributes);
  return (
    <>
      <p>{say("author.puzzleHow", { move: solution.text })}</p>
      <Snippets
        snippets={[
          { label: "share.link", text: link, preview: <Widget attributes={attributes} /> },
          { label: "share.record", text: record },
          ...boardSnippets(attributes),
        ]}
      />
    </>
  );
}
