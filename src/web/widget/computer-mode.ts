import type { Level } from "../../computer/index.ts";
import type { Color, GameNode, Move } from "../../engine/index.ts";
import { html } from "../board/dom.ts";
import { Computer } from "../computer/client.ts";
import { computerAddress } from "./files.ts";
import type { Stop, Viewer } from "./viewer.ts";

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

/** The computer's answer to one position. If it cannot be loaded, none comes. */
export async function replyAt(node: GameNode, level: Level): Promise<Move> {
  const computer = new Computer(computerAddress());
  const { move } = await computer.ask(node, { level });
  computer.stop();
  return move;
}
