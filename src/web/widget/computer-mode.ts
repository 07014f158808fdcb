import type { Level } from "../../computer/index.ts";
import type { GameNode, Move } from "../../engine/index.ts";
import { WAITING } from "../../text/board.ts";
import { Computer } from "../computer/client.ts";
import type { Stop, Viewer } from "./viewer.ts";

/** The reader has the side at the bottom. Stepping back and playing again replaces what followed. */
export function computerMode(viewer: Viewer, level: Level): Stop {
  const { cursor, say } = viewer;
  const computer = new Computer(new URL("widget-computer.js", import.meta.url));
  const play = (move: Move): void => cursor.overwrite(move);
  let broken = false;

  async function reply(node: GameNode): Promise<void> {
    try {
      const { move } = await computer.ask(node, { level });
      if (cursor.node === node) play(move);
    } catch {
      broken = true;
      viewer.draw();
    }
  }

  viewer.prompt = () => {
    const { node } = cursor;
    const status = [viewer.describePosition()];
    if (viewer.isOver()) return { status };
    if (node.position.turn === viewer.orientation) return { status, onMove: play };
    if (node.children.length > 0) return { status };
    if (broken) return { status: [say(WAITING.noComputer)] };
    void reply(node);
    return { status: [say(WAITING.thinking)] };
  };
  viewer.draw();
  return () => computer.stop();
}
