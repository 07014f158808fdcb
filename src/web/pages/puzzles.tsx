import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { parsePosition } from "../../engine/index.ts";
import { DAY } from "../../game/limits.ts";
import { widgetSnippet } from "../../picture/embed.ts";
import { SHARE } from "../../text/panels.ts";
import { TO_MOVE } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { PUZZLES } from "../../text/study.ts";
import { fragment, pushFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { Alert } from "../ui/action.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import { HowToMove } from "../ui/how-to-move.tsx";
import { mount } from "../ui/mount.tsx";
import { useStored } from "../ui/stored.ts";
import { Widget } from "../ui/widget.tsx";

/** `moves` holds every way to win in time, as variations. */
interface Puzzle {
  position: string;
  turns: number;
  moves: string;
}

function Solver({ puzzles }: { puzzles: Puzzle[] }): JSX.Element {
  const today = Math.floor(Date.now() / DAY) % puzzles.length;
  const asked = Number(fragment().get("n")) - 1;
  const [index, setIndex] = useState(puzzles[asked] ? asked : today);
  const [revealed, setRevealed] = useState(false);
  const [solved = [], changeSolved] = useStored("puzzles");
  const { position, turns, moves } = puzzles[index]!;
  const orientation = parsePosition(position).turn;
  const task = say(PUZZLES.task, { side: say(TO_MOVE[orientation]), count: turns });

  function next(): void {
    const following = (index + 1) % puzzles.length;
    pushFragment({ n: following + 1 });
    setIndex(following);
    setRevealed(false);
  }
  const onSolved = (): void => changeSolved((stored = []) => [...new Set([...stored, index])]);
  return (
    <div class="table">
      <div class="lead">
        <h1>{index === today ? say(PUZZLES.today) : say(PUZZLES.number, { number: index + 1 })}</h1>
        <p class="urgent">{task}</p>
      </div>
      <div class="board-area">
        <Widget attributes={{ position, moves, orientation, mode: revealed ? "" : "puzzle" }} onSolved={onSolved} />
      </div>
      <div class="side">
        <div class="menu">
          <Button label={PUZZLES.next} primary={solved.includes(index)} onClick={next} />
          <Button label={PUZZLES.solution} disabled={revealed} onClick={() => setRevealed(true)} />
        </div>
        <small>{say(PUZZLES.solved, { count: solved.length, total: puzzles.length })}</small>
        <HowToMove />
        <details>
          <summary>{say(PUZZLES.embed)}</summary>
          <Copyable
            label={SHARE.widget}
            rows={5}
            text={widgetSnippet(location.origin, { mode: "puzzle", position, moves: `{${task}} ${moves}` })}
          />
        </details>
      </div>
    </div>
  );
}

function Puzzles(): JSX.Element {
  const [puzzles, setPuzzles] = useState<Puzzle[] | "failed">();
  useEffect(
    () =>
      void fetch("/puzzles.json")
        .then((response) => response.json())
        .then(setPuzzles, () => setPuzzles("failed")),
    [],
  );
  if (puzzles === "failed") return <Alert text={say(SITE.unreachable)} />;
  return puzzles ? <Solver puzzles={puzzles} /> : <p>{say(SITE.loading)}</p>;
}

mount("puzzles", Puzzles);
