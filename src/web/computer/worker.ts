import { chooseMove, type MoveReview, reviewMove, type SearchResult, search } from "../../computer/index.ts";
import type { SearchRequest } from "./protocol.ts";

function think({ line, ...effort }: SearchRequest): SearchResult | MoveReview {
  const position = line.at(-1)!;
  const history = line.slice(0, -1);
  if ("review" in effort) return reviewMove(position, effort.review, { history, avoids: effort.avoids });
  if (!("level" in effort)) return search(position, { ...effort, history });
  const move = chooseMove(position, effort.level, history);
  return { move, score: 0, depth: 0, line: [move] };
}

addEventListener("message", ({ data }: MessageEvent<SearchRequest>) => {
  postMessage(null);
  postMessage(think(data));
});
