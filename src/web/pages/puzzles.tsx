import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { parsePosition } from "../../engine/index.ts";
import { DAY } from "../../game/limits.ts";
import { widgetSnippet } from "../../picture/embed.ts";
import { SHARE } from "../../text/panels.ts";
import { TO_MOVE } from "../../text/sides.ts";
import { SITE } from "../../text/site.ts";
import { PUZZLES } from "../../text/study.ts";
import { fragment, pushFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { mountStudy } from "../study/mount.ts";
import { nextPuzzle } from "../study/next-puzzle.ts";
import { NumberList } from "../study/number-list.tsx";
import { Button, Copyable, Dialog } from "../ui/controls.tsx";
import { HowToMove } from "../ui/how-to-move.tsx";
import { useLoading } from "../ui/loading.tsx";
import { useStored } from "../ui/stored.ts";
import { WayBack } from "../ui/way-back.tsx";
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
  const [listing, setListing] = useState(false);
  const [solved = [], changeSolved] = useStored("puzzles");
  const { position, turns, moves } = puzzles[index]!;
  const orientation = parsePosition(position).turn;
  const task = say(PUZZLES.task, { side: say(TO_MOVE[orientation]), count: turns });

  function open(chosen: number): void {
    pushFragment({ n: chosen + 1 });
    setIndex(chosen);
    setListing(false);
    scrollTo(0, 0);
  }
  const next = (): void => open(nextPuzzle(puzzles.length, today, index, solved));
  const titleOf = (other: number): string =>
    say(other === today ? PUZZLES.today : PUZZLES.number, { number: other + 1 });
  const done = solved.includes(index);
  const onSolved = (): void => changeSolved((stored = []) => [...new Set([...stored, index])]);
  return (
    <div class="table">
      <div class="lead">
        <div class="study-heading">
          <h1>{titleOf(index)}</h1>
          <Button label={PUZZLES.next} primary={done} onClick={next} />
        </div>
        <p class="urgent">
          {task} {done && <span class="solved-mark">✓ {say(PUZZLES.done)}</span>}
        </p>
      </div>
      <div class="board-area">
        <Widget attributes={{ position, moves, orientation, mode: "puzzle" }} onSolved={onSolved} />
      </div>
      <div class="side">
        <div class="study-links">
          <Button label={PUZZLES.all} onClick={() => setListing(true)} />
          {index !== today && <Button label={PUZZLES.today} onClick={() => open(today)} />}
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
        <WayBack />
      </div>
      {listing && (
        <Dialog title={PUZZLES.all} onClose={() => setListing(false)}>
          <NumberList
            titles={puzzles.map((_, other) => titleOf(other))}
            current={index}
            passed={solved}
            onChoose={open}
          />
        </Dialog>
      )}
    </div>
  );
}

function Puzzles(): JSX.Element {
  const { value: puzzles, failure } = useLoading<Puzzle[]>(async () => (await fetch("/puzzles.json")).json());
  return puzzles ? <Solver puzzles={puzzles} /> : (failure ?? <p>{say(SITE.loading)}</p>);
}

mountStudy("puzzles", Puzzles);
