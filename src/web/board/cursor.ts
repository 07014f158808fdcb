import { atom } from "nanostores";
import { type Move, parseMove } from "../../engine/index.ts";
import { endOf, follow, type GameNode, isMoveNode, lineTo, type MoveNode, movesTo } from "../../engine/record/tree.ts";

export const STEPS = ["first", "previous", "next", "last"] as const;
/** The last two go to the move that stands before or after this one, among those tried in its position. */
export type Step = (typeof STEPS)[number] | "previousLine" | "nextLine";

/** The written moves from the root to a node. It can be saved, and holds however the variations are ordered. */
export type Path = readonly string[];

export const pathTo = (node: GameNode): string[] => movesTo(node).map(({ text }) => text);

/** A record may repeat a move in a variation. This path tells such twins apart, by writing the second `b2-b3~2`. */
export const exactPathTo = (node: GameNode): string[] =>
  movesTo(node).map((step) => {
    const twins = step.parent.children.filter(({ text }) => text === step.text);
    return twins.length > 1 ? `${step.text}~${twins.indexOf(step) + 1}` : step.text;
  });

/** Whether the position shown lies on the way to where the game has got to. */
export const isOnGameLine = ({ node, latest }: Cursor): boolean => lineTo(latest)[node.ply] === node;

function detach(node: MoveNode): void {
  const siblings = node.parent.children;
  siblings.splice(siblings.indexOf(node), 1);
}

function putFirst(node: MoveNode): void {
  detach(node);
  node.parent.children.unshift(node);
}

/** Where a reader is in a tree of moves, and every change to that tree. It knows nothing of the DOM. */
export class Cursor {
  readonly root: GameNode;
  /** Counts the changes of the position shown and of the tree, which is edited in place. */
  readonly revision = atom(0);
  #node: GameNode;
  #latest: GameNode;
  /** Whether the moves up to `latest` were really played, so that those beyond it must be shown as tries. */
  isGame = false;
  /** The reader's own moves, which a takeback in the game leaves alone. */
  readonly #tried = new WeakSet<GameNode>();

  constructor(root: GameNode, node: GameNode = root) {
    this.root = root;
    this.#node = node;
    this.#latest = endOf(root);
  }

  /** The position shown. */
  get node(): GameNode {
    return this.#node;
  }

  /** Where the game itself has got to. A move that the reader tries from there is no part of it. */
  get latest(): GameNode {
    return this.#latest;
  }

  go(node: GameNode): void {
    this.#node = node;
    this.revision.set(this.revision.get() + 1);
  }

  /** Where a step leads, if anywhere. */
  destination(step: Step): GameNode | undefined {
    const { parent, children } = this.#node;
    const [next] = children;
    const siblings: GameNode[] = parent?.children ?? [];
    switch (step) {
      case "first":
        return parent && this.root;
      case "previous":
        return parent;
      case "next":
        return next;
      case "last": {
        const end = this.isGame && isOnGameLine(this) ? this.#latest : endOf(this.#node);
        return end === this.#node ? undefined : end;
      }
      default:
        return siblings[siblings.indexOf(this.#node) + (step === "nextLine" ? 1 : -1)];
    }
  }

  step(step: Step): void {
    const destination = this.destination(step);
    if (destination) this.go(destination);
  }

  /** Plays a legal move. A new one becomes the last variation. */
  play(move: Move, from: GameNode = this.#node): void {
    this.playLine([move], from);
  }

  playLine(moves: readonly Move[], from: GameNode = this.#node): void {
    let node = from;
    for (const move of moves) {
      node = follow(node, move);
      this.#tried.add(node);
    }
    this.go(node);
  }

  /** Goes to the end of a path, adding what the tree lacks. Throws at an illegal move. */
  playPath(path: Path): void {
    const end = this.#grow(path);
    for (const node of movesTo(end)) this.#tried.add(node);
    this.go(end);
  }

  /** Plays a legal move in place of whatever followed. */
  overwrite(move: Move): void {
    for (const child of [...this.#node.children]) this.#cut(child);
    this.play(move);
  }

  /** Deletes a move and all that follows it. */
  remove(node: MoveNode): void {
    this.#cut(node);
    this.go(this.#node);
  }

  /** Makes the way to the position shown the main line. */
  promote(): void {
    for (const node of movesTo(this.#node)) putFirst(node);
    this.go(this.#node);
  }

  setComment(text: string): void {
    this.#node.comment = text || undefined;
    this.go(this.#node);
  }

  /**
   * Makes the game's moves the main line, after a move or a takeback. The reader's lines stay, as variations.
   * A reader at the latest position follows the game, and any other stays where they are.
   */
  setGame(moves: Path): void {
    const before = this.#latest;
    const following = this.#node === before;
    const latest = this.#grow(moves);
    const played = new Set(movesTo(latest));
    for (const node of played) putFirst(node);
    this.#latest = latest;
    this.isGame = true;
    for (const node of movesTo(before).reverse()) {
      if (played.has(node) || this.#tried.has(node) || node.children.length > 0) break;
      this.#cut(node);
    }
    this.go(following ? latest : this.#node);
  }

  #grow(path: Path): GameNode {
    let node = this.root;
    for (const [index, step] of path.entries()) {
      const [text, number] = step.split("~");
      const twins = node.children.filter((child) => child.text === text);
      // Earlier releases wrote no numbers, so the twin from which the path goes on is the one that they meant.
      const leadsOn = twins.find(({ children }) =>
        children.some((child) => child.text === path[index + 1]?.split("~")[0]),
      );
      node = twins[Number(number) - 1] ?? leadsOn ?? twins[0] ?? follow(node, parseMove(node.position, text!));
    }
    return node;
  }

  #cut(node: MoveNode): void {
    const isLost = (other: GameNode): boolean => isMoveNode(other) && movesTo(other).includes(node);
    if (isLost(this.#node)) this.#node = node.parent;
    if (isLost(this.#latest)) this.#latest = node.parent;
    detach(node);
  }
}
