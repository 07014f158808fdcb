import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { parsePosition } from "../../engine/index.ts";
import { widgetSnippet } from "../../picture/embed.ts";
import { say } from "../data/language.ts";
import { solvedPuzzles } from "../data/preferences.ts";
import { indexOfToday, loadPuzzles, type Puzzle } from "../data/puzzles.ts";
import { nextPuzzle } from "../teaching/next-puzzle.ts";
import { NumberList } from "../teaching/number-list.tsx";
import { fragment, pushFragment } from "../ui/address.ts";
import { Button, Copyable, Dialog } from "../ui/controls.tsx";
import { HowToMove, WayBack } from "../ui/help.tsx";
import { useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";
import { Widget } from "../ui/widget.tsx";

function Solver({ puzzles }: { puzzles: Puzzle[] }): JSX.Element {
  const today = indexOfToday(puzzles);
  const asked = Number(fragment().get("n")) - 1;
  const [index, setIndex] = useState(puzzles[asked] ? asked : today);
  const [listing, setListing] = useState(false);
  const solved = useStore(solvedPuzzles) ?? [];
  const { position, turns, moves } = puzzles[index]!;
  const orientation = parsePosition(position).turn;
  const task = say("puzzles.task", { side: say(`toMove.${orientation}`), count: turns });

  function open(chosen: number): void {
    pushFragment({ n: chosen + 1 });
    setIndex(chosen);
    setListing(false);
    scrollTo(0, 0);
  }
  const next = (): void => open(nextPuzzle(puzzles.length, today, index, solved));
  const titleOf = (other: number): string =>
    say(other === today ? "puzzles.today" : "puzzles.number", { number: other + 1 });
  const done = solved.includes(index);
  const onSolved = (): void => solvedPuzzles.update((stored = []) => [...new Set([...stored, index])]);
  return (
    <div class="table">
      <div class="lead">
        <div class="heading-row">
          <h1>{titleOf(index)}</h1>
          <Button label={say("puzzles.next")} primary={done} onClick={next} />
        </div>
        <p class="urgent">
          {task} {done && <span class="solved-mark">✓ {say("puzzles.done")}</span>}
        </p>
      </div>
      <div class="board-area">
        <Widget attributes={{ position, moves, orientation, mode: "puzzle" }} onSolved={onSolved} />
      </div>
      <div class="side">
        <div class="side-links">
          <Button label={say("puzzles.all")} onClick={() => setListing(true)} />
          {index !== today && <Button label={say("puzzles.today")} onClick={() => open(today)} />}
        </div>
        <small>{say("puzzles.solved", { count: solved.length, total: puzzles.length })}</small>
        <HowToMove />
        <details>
          <summary>{say("puzzles.embed")}</summary>
          <Copyable
            label={say("share.widget")}
            rows={5}
            text={widgetSnippet(location.origin, { mode: "puzzle", position, moves: `{${task}} ${moves}` })}
          />
        </details>
        <WayBack />
      </div>
      {listing && (
        <Dialog title={say("puzzles.all")} onClose={() => setListing(false)}>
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
  const { value: puzzles, failure } = useLoading(loadPuzzles);
  return puzzles ? <Solver puzzles={puzzles} /> : (failure ?? <p>{say("site.loading")}</p>);
}

mount("puzzles", Puzzles);
