import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { winningChance } from "../../computer/score.ts";
import { formatMove, type GameNode, moveNumber, outcomeAt } from "../../engine/index.ts";
import type { Cursor } from "../board/cursor.ts";
import { say } from "../data/language.ts";
import { useComputer } from "../ui/computer.ts";
import { type Assessment, turningPoints } from "./turning-points.ts";

const EFFORT = { nodes: 150_000 };
const [WIDTH, HEIGHT] = [300, 80];

export function Review({ line, cursor }: { line: GameNode[]; cursor: Cursor }): JSX.Element {
  const { node } = cursor;
  const { computer, failure } = useComputer();
  const [assessments, setAssessments] = useState<Assessment[]>([]);

  async function assess(at: GameNode): Promise<Assessment> {
    const outcome = at === line.at(-1) && outcomeAt(at);
    if (outcome) return { chance: outcome.winner ? Number(outcome.winner === "white") : 0.5 };
    const { score, move } = await computer.ask(at, EFFORT);
    return { chance: winningChance(at.position.turn === "white" ? score : -score), best: move };
  }
  useEffect(() => {
    const next = line[assessments.length];
    if (next) void assess(next).then((assessment) => setAssessments([...assessments, assessment]));
  }, [assessments]);

  const x = (ply: number): number => (ply / (line.length - 1)) * WIDTH;
  const y = (ply: number): number => (1 - assessments[ply]!.chance) * HEIGHT;
  const curve = assessments.map((_, ply) => `${x(ply)},${y(ply)}`).join(" ");
  const points = turningPoints(line, assessments);
  const done = assessments.length === line.length;
  function jump({ currentTarget, clientX }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    cursor.go(line[Math.round(((clientX - left) / width) * (line.length - 1))] ?? node);
  }
  return (
    <>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys and the list below do the same */}
      <svg
        class="graph"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={say("analysis.graph")}
        onClick={jump}
      >
        <polygon points={`0,${HEIGHT} ${curve} ${x(Math.max(assessments.length - 1, 0))},${HEIGHT}`} />
        <path d={`M0 ${HEIGHT / 2}H${WIDTH}M${x(node.ply)} 0V${HEIGHT}`} />
        {points.map(({ node: { ply } }) => (
          <circle key={ply} cx={x(ply)} cy={y(ply)} r={4} />
        ))}
      </svg>
      {!done && <progress value={assessments.length} max={line.length} aria-label={say("analysis.reviewing")} />}
      {failure}
      {done && points.length === 0 && <p>{say("analysis.noTurningPoint")}</p>}
      <ul class="turning-points">
        {points.map(({ node: played, better }) => (
          <li key={played.ply}>
            <button type="button" class="plain" onClick={() => cursor.go(played)}>
              {moveNumber(played)} {played.text}?
            </button>
            <button type="button" class="plain" onClick={() => cursor.play(better, played.parent)}>
              {say("analysis.better", { move: formatMove(played.parent.position, better) })}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
