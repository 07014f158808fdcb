import type { Level } from "../../computer/index.ts";
import { DECISIVE } from "../../computer/score.ts";
import type { Color, GameNode, Move } from "../../engine/index.ts";
import { html } from "../board/dom.ts";
import { Computer } from "../computer/client.ts";
import { computerAddress } from "./files.ts";
import type { Stop, Viewer } from "./viewer.ts";

const REFUTATION_NODES = 500_000;

/** The reader keeps `side`, however the board is turned. Stepping back and playing again replaces what followed. */
export function computerMode(viewer: Viewer, level: Level, side: Color): Stop {
  const { cursor, say } = viewer;
  const computer = new Computer(computerAddress());
  const unlisten = computer.failed.listen(() => viewer.draw());
  const play = (move: Move): void => cursor.overwrite(move);
  const retry = html("button", { type: "button" }, say("site.retry"));
  retry.onclick = () => computer.retry();
  let asked: GameNode | undefined;

  async function reply(node: GameNode): Promise<void> {
    asked = node;
    const { move } = await computer.ask(node, { level });
    asked = undefined;
    if (cursor.node === node) play(move);
  }

  viewer.prompt = () => {
    const { node } = cursor;
    const status = [viewer.describePosition()];
    if (viewer.isOver()) return { status };
    if (node.position.turn === side) return { status, onMove: play, warns: true };
    if (node.children.length > 0) return { status };
    if (asked !== node) void reply(node);
    if (computer.failed.get()) return { status: [say("waiting.noComputer"), " ", retry] };
    return { status: [say("waiting.thinking")] };
  };
  viewer.draw();
  return () => {
    unlisten();
    computer.stop();
  };
}

/** The best answer to a wrong try, or none if the try wins all the same. If the computer cannot be loaded, it never settles. */
export async function refutationAt(node: GameNode): Promise<Move | undefined> {
  const computer = new Computer(computerAddress());
  const { move, score } = await computer.ask(node, { nodes: REFUTATION_NODES });
  computer.stop();
  return score <= -DECISIVE ? undefined : move;
}
