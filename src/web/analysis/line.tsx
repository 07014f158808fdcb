// A line that the computer gave, as a button for each move.

import type { JSX } from "preact";
import { follow, type GameNode, lineFrom, type Move, rootNode } from "../../engine/index.ts";
import { keyOf } from "../../engine/rules.ts";

interface Props {
  from: GameNode;
  moves: Move[];
  /** The position on the board. Its move is marked, if it is in the line. */
  shown: GameNode | undefined;
  /** It is given the number of the move that was tapped, from 1. */
  onPick: (count: number) => void;
}

export function LineButtons({ from, moves, shown, onPick }: Props): JSX.Element {
  const scratch = rootNode(from.position);
  moves.reduce(follow, scratch);
  const [, ...line] = lineFrom(scratch);
  const isShown = ({ ply, position }: GameNode): boolean =>
    shown?.ply === from.ply + ply && keyOf(shown.position) === keyOf(position);
  return (
    <>
      {line.map((node) => (
        <button
          key={node.ply}
          type="button"
          class="plain"
          aria-current={isShown(node)}
          onClick={() => onPick(node.ply)}
        >
          {node.text}
        </button>
      ))}
    </>
  );
}
