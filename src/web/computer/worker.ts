import { chooseMove, search } from "../../computer/index.ts";
import type { Question, Thought } from "./protocol.ts";

function think({ line, ...effort }: Question): Thought {
  const position = line.at(-1)!;
  const history = line.slice(0, -1);
  if (!("level" in effort)) return search(position, { ...effort, history });
  const move = chooseMove(position, effort.level, history);
  return { move, score: 0, depth: 0, line: [move] };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => postMessage(think(data)));
