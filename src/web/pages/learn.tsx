import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { whyIllegal } from "../../engine/illegal.ts";
import {
  type Cell,
  follow,
  formatMove,
  landingsOf,
  type Move,
  parseMove,
  parsePosition,
  rootNode,
} from "../../engine/index.ts";
import { ID_PATTERN } from "../../game/id.ts";
import { HOME } from "../../text/home.ts";
import { LEARN, LESSONS } from "../../text/lessons.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import type { MoveDraft } from "../board/move-draft.ts";
import { fragment, setFragment, toFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { Alert, explain } from "../ui/action.tsx";
import { BoardArea, TypeMove, useBoard } from "../ui/board.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

const game = ID_PATTERN.exec(fragment().get("game") ?? "")?.[0];
const invite = fragment().get("invite") ?? undefined;
const gamePath = game && `/g/${game}${toFragment({ invite })}`;

function Lesson({ index, go }: { index: number; go: (index: number) => void }): JSX.Element {
  const lesson = LESSONS[index]!;
  const board = useBoard();
  const start = useMemo(() => rootNode(parsePosition(lesson.position)), []);
  const solved = follow(start, parseMove(start.position, lesson.solution));
  const { position } = start;
  const [done, setDone] = useState(false);
  const [wrong, setWrong] = useState("");
  const last = index === LESSONS.length - 1;

  function onMove(move: Move): void {
    setDone(move === solved.move);
    setWrong(
      move === solved.move ? "" : `${say(LEARN.notThat, { move: formatMove(position, move) })} ${say(lesson.hint)}`,
    );
  }
  const onMiss = ({ from, steps, deploys }: MoveDraft, cell: Cell): void =>
    setWrong(explain(whyIllegal(position, from, [...steps, cell], deploys)));
  // Once a learner has gone wrong, or where the task names its cells, they are pointed out.
  const goals = !done && (wrong || /[a-h][1-8]/.test(lesson.task[0])) ? landingsOf(solved.move) : [];

  return (
    <div class="table">
      <div class="lead">
        <h1>
          {say(lesson.title)} <small>{say(LEARN.progress, { step: index + 1, count: LESSONS.length })}</small>
        </h1>
        <div class="explanation">
          <p>{say(lesson.rule)}</p>
          <Alert text={wrong} />
        </div>
        <p class="urgent" role="status">
          {done ? `${say(LEARN.right)} ${last ? say(LEARN.done) : ""}` : say(lesson.task)}
        </p>
      </div>
      <BoardArea
        board={board}
        view={{ node: done ? solved : start, orientation: "white", onMove: done ? undefined : onMove, onMiss, goals }}
      >
        {done && !last && <Button label={LEARN.next} primary onClick={() => go(index + 1)} />}
        {done && last && (
          <a class="button primary" href={gamePath ?? "/play"}>
            {say(gamePath ? LEARN.back : PAGE_TITLES.play)}
          </a>
        )}
      </BoardArea>
      <div class="side">
        <div class="pager">
          {LESSONS.map(({ title }, other) => (
            <button
              key={title[0]}
              type="button"
              title={say(title)}
              class={other === index ? "primary" : undefined}
              aria-current={other === index}
              onClick={() => go(other)}
            >
              {other + 1}
            </button>
          ))}
        </div>
        {!done && <TypeMove board={board} node={start} />}
        {!(done && last && gamePath) && <a href={gamePath ?? "/"}>{say(gamePath ? LEARN.back : HOME.create)}</a>}
      </div>
    </div>
  );
}

function Learn(): JSX.Element {
  const asked = Number(fragment().get("lesson")) - 1;
  const [index, setIndex] = useState(LESSONS[asked] ? asked : 0);
  function go(next: number): void {
    setFragment({ lesson: next + 1, game, invite });
    setIndex(next);
    scrollTo(0, 0);
  }
  return <Lesson key={index} index={index} go={go} />;
}

mount("learn", Learn);
