import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SearchResult } from "../../computer/index.ts";
import { turnsToWin } from "../../computer/score.ts";
import type { GameNode } from "../../engine/index.ts";
import { say } from "../data/language.ts";
import { useComputer } from "../ui/computer.ts";
import type { AnalysisCursor } from "./cursor.ts";
import { LineButtons } from "./line.tsx";

/** A quick opinion, then a better one. */
const THINKING_TIMES = [150, 2000];
const LINE_PLIES = 10;

function describeScore(node: GameNode, score: number): string {
  const forWhite = node.position.turn === "white" ? score : -score;
  const count = turnsToWin(score);
  if (count) return say("analysis.winsIn", { result: say(`results.${forWhite > 0 ? "white" : "black"}`), count });
  return (forWhite / 100).toLocaleString(say.lang, {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
}

export function Evaluation({ cursor }: { cursor: AnalysisCursor }): JSX.Element {
  const { node } = cursor;
  const { computer, failure } = useComputer();
  const [latest, setLatest] = useState<SearchResult & { at: GameNode }>();
  useEffect(() => {
    // A question about the next position ends this loop, by never answering it.
    void (async () => {
      for (const milliseconds of THINKING_TIMES) {
        setLatest({ ...(await computer.ask(node, { milliseconds })), at: node });
      }
    })();
  }, [node]);

  if (failure) return failure;
  if (latest?.at !== node) return <p class="evaluation">{say("waiting.thinking")}</p>;
  const line = latest.line.slice(0, LINE_PLIES);
  return (
    <p class="evaluation">
      <b>{describeScore(node, latest.score)}</b> <small>{say("analysis.depth", { count: latest.depth })}</small>
      <br />
      <LineButtons from={node} moves={line} shown={node} onPick={(count) => cursor.showVariation(line, node, count)} />
    </p>
  );
}
