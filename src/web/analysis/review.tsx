// A game's review: what is wrong with the move shown, the graph, and each side's count of mistakes.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { MoveReview } from "../../computer/index.ts";
import { DECISIVE, winningChance } from "../../computer/score.ts";
import { COLORS, type Color, formatMove, type GameNode, type MoveNode, moveNumber } from "../../engine/index.ts";
import { movesTo } from "../../engine/record/tree.ts";
import type { Cursor } from "../board/cursor.ts";
import { say } from "../data/language.ts";
import { Button } from "../ui/controls.tsx";
import type { AnalysisCursor } from "./cursor.ts";
import { describeFault } from "./faults.ts";
import { BAD_GRADES, type GameReview, glyphOfGrade, gradedAs } from "./grades.ts";
import { LineButtons } from "./line.tsx";

const [WIDTH, HEIGHT] = [300, 56];

function Verdict({
  node,
  review,
  cursor,
}: {
  node: MoveNode;
  review: MoveReview;
  cursor: AnalysisCursor;
}): JSX.Element {
  const { parent, text } = node;
  const { grade, better, line } = review;
  return (
    <div class="verdict" data-grade={grade}>
      <p>
        <b>
          {moveNumber(node)} {text}
          {glyphOfGrade(grade)} {say(`grades.${grade}`)}.
        </b>{" "}
        {describeFault(say, parent.position, review)}{" "}
        <button type="button" class="plain" onClick={() => cursor.play(better!, parent)}>
          {say("review.better", { move: formatMove(parent.position, better!) })}
        </button>
      </p>
      <p>
        <small>{say("review.line")}</small>{" "}
        <LineButtons
          from={parent}
          moves={line!}
          shown={cursor.node}
          onPick={(count) => cursor.showVariation(line!, parent, count)}
        />
      </p>
    </div>
  );
}

function Graph({ review: { moves, reviews }, cursor }: { review: GameReview; cursor: Cursor }): JSX.Element {
  const x = (ply: number): number => (ply / moves.length) * WIDTH;
  const points = moves.flatMap((node) => {
    const { score, grade } = reviews.get(node) ?? {};
    if (score === undefined) return [];
    return { ply: node.ply, grade, y: winningChance(node.position.turn === "white" ? score : -score) * HEIGHT };
  });
  const curve = points.map(({ ply, y }) => `${x(ply)},${y}`).join(" ");
  function jump({ currentTarget, clientX }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    cursor.go(moves[Math.round(((clientX - left) / width) * moves.length) - 1] ?? cursor.root);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: The arrow keys and the list of moves do the same.
    <svg class="graph" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={say("review.graph")} onClick={jump}>
      <polygon points={`0,${HEIGHT} 0,${points[0]?.y ?? HEIGHT} ${curve} ${x(points.at(-1)?.ply ?? 0)},${HEIGHT}`} />
      <path d={`M0 ${HEIGHT / 2}H${WIDTH}M${x(Math.min(cursor.node.ply, moves.length))} 0V${HEIGHT}`} />
      {points.map(({ ply, grade, y }) => (
        <circle key={ply} data-grade={grade} cx={x(ply)} cy={y} r={grade === "good" ? 1.2 : 4} />
      ))}
    </svg>
  );
}

/** Each count leads to the next such move. */
function Tally({ review, color, cursor }: { review: GameReview; color: Color; cursor: Cursor }): JSX.Element {
  const counts = BAD_GRADES.map((grade) => ({ grade, nodes: gradedAs(review, color, [grade]) })).filter(
    ({ nodes }) => nodes.length > 0,
  );
  const own = gradedAs(review, color, ["good"]);
  const isLost = (node: MoveNode): boolean => (review.reviews.get(node)?.score ?? 0) <= -DECISIVE;
  const lostFrom = own[own.findLastIndex((node) => !isLost(node)) + 1];
  const unblamed = lostFrom
    ? say("review.slipped", { move: `${moveNumber(lostFrom)} ${lostFrom.text}` })
    : say("review.clean");
  return (
    <p class="tally">
      <b>{say(`sides.${color}`)}</b>
      {counts.map(({ grade, nodes }) => (
        <button
          key={grade}
          type="button"
          class="plain"
          data-grade={grade}
          onClick={() => cursor.go(nodes.find(({ ply }) => ply > cursor.node.ply) ?? nodes[0]!)}
        >
          {say(`gradeCounts.${grade}`, { count: nodes.length })}
        </button>
      ))}
      {counts.length === 0 && <small>{review.isDone ? unblamed : say("review.working")}</small>}
    </p>
  );
}

/** The game's move that is shown. It stays while the reader follows its line, or any other that leaves the game. */
function useJudgedMove({ moves, reviews }: GameReview, node: GameNode): MoveNode | undefined {
  const judged = useRef<MoveNode>(undefined);
  const old = judged.current;
  const since = old && node.ply > old.ply ? movesTo(node).slice(old.ply - 1) : [];
  const followsLine = since.length > 0 && since.every(({ move }, index) => move === reviews.get(old!)?.line?.[index]);
  const isInGame = node.ply === 0 || moves[node.ply - 1] === node;
  if (isInGame && (!followsLine || reviews.get(node)?.fault)) judged.current = moves[node.ply - 1];
  return judged.current;
}

interface Props {
  review: GameReview;
  cursor: AnalysisCursor;
  /** It is given if the reader has mistakes to learn from. */
  onLearn?: () => void;
}

export function Review({ review, cursor, onLearn }: Props): JSX.Element {
  const { moves, reviews, isDone, failure } = review;
  const judged = useJudgedMove(review, cursor.node);
  const verdict = judged && reviews.get(judged);
  return (
    <section class="review" aria-label={say("analysis.review")}>
      <div aria-live="polite">
        {judged && verdict?.fault && <Verdict node={judged} review={verdict} cursor={cursor} />}
      </div>
      <Graph review={review} cursor={cursor} />
      {!isDone && <progress value={reviews.size} max={moves.length} aria-label={say("review.working")} />}
      {failure}
      {COLORS.map((color) => (
        <Tally key={color} review={review} color={color} cursor={cursor} />
      ))}
      {isDone && onLearn && <Button label={say("review.learn")} primary onClick={onLearn} />}
    </section>
  );
}
