import type { GameNode, MoveNode } from "../../engine/index.ts";

const MAX_EDITS = 100;

type Contents = Pick<GameNode, "lead" | "comment" | "marks"> & { children: MoveNode[] };

/** A tree as it stood, and the reader's place in it. It keeps the nodes themselves, so what points at one still holds. */
interface Snapshot {
  place: GameNode;
  contents: Map<GameNode, Contents>;
}

function snapshotOf(root: GameNode, place: GameNode): Snapshot {
  const contents = new Map<GameNode, Contents>();
  const nodes = [root];
  for (const node of nodes) {
    const { lead, comment, marks, children } = node;
    contents.set(node, { lead, comment, marks: marks && [...marks], children: [...children] });
    nodes.push(...children);
  }
  return { place, contents };
}

/** Undo and redo for any change to a tree of moves. */
export class Edits {
  readonly #root: GameNode;
  readonly #steps: Record<"undo" | "redo", Snapshot[]> = { undo: [], redo: [] };
  #run: unknown;

  constructor(root: GameNode) {
    this.#root = root;
  }

  /** Call it just before a change. Changes in a row with the same `run`, such as keystrokes, are undone together. */
  remember(place: GameNode, run?: unknown): void {
    if (run !== undefined && run === this.#run) return;
    this.#run = run;
    this.#steps.undo = [...this.#steps.undo, snapshotOf(this.#root, place)].slice(-MAX_EDITS);
    this.#steps.redo = [];
  }

  can(way: "undo" | "redo"): boolean {
    return this.#steps[way].length > 0;
  }

  /** Puts the tree back, and gives the place where the reader then stood. */
  travel(way: "undo" | "redo", place: GameNode): GameNode {
    const snapshot = this.#steps[way].pop();
    if (!snapshot) return place;
    this.#run = undefined;
    this.#steps[way === "undo" ? "redo" : "undo"].push(snapshotOf(this.#root, place));
    for (const [node, { children, ...notes }] of snapshot.contents) {
      Object.assign(node, notes);
      node.children.splice(0, Infinity, ...children);
    }
    return snapshot.place;
  }
}
