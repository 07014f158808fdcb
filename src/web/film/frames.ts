import { type Color, type GameNode, isMoveNode } from "../../engine/index.ts";
import { trailOf } from "../../picture/drawing.ts";
import { overlayOf } from "../../picture/overlay.ts";
import type { Frame } from "./gif.ts";

const SECONDS = { move: 1, annotated: 2, last: 4 };

/** A frame for each position of a line. The last one stays longer, to show where the loop ends. */
export const framesOf = (line: readonly GameNode[], orientation: Color): Frame[] =>
  line.map((node) => {
    const trail = isMoveNode(node) ? trailOf(node.parent.position, node.move) : undefined;
    const overlay = overlayOf(node, orientation);
    const kind = overlay.length > 0 ? "annotated" : "move";
    const seconds = SECONDS[node === line.at(-1) ? "last" : kind];
    return { scene: { position: node.position, orientation, trail, overlay }, seconds };
  });
