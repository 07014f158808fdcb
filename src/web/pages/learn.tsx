import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { whyIllegal } from "../../engine/illegal.ts";
import {
  type Cell,
  follow,
  formatCell,
  formatMove,
  landingsOf,
  type Move,
  originOf,
  parseMove,
  parsePosition,
  rootNode,
} from "../../engine/index.ts";
import { ID_PATTERN } from "../../game/id.ts";
import type { MoveDraft } from "../board/move-draft.ts";
import { describeError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { lastGamePath } from "../data/preferences.ts";
import { isOnTheWay, LESSONS } from "../teaching/lessons.ts";
import { NumberList } from "../teaching/number-list.tsx";
import { Alert } from "../ui/action.tsx";
import { fragment, setFragment, toFragment } from "../ui/address.ts";
import { BoardArea, TypeMove, useBoard } from "../ui/board.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

const game = ID_PATTERN.exec(fragment().get("game") ?? "")?.[0];
const invite = fragment().get("invite") ?? undefined;
const challenge = ID_PATTERN.exec(fragment().get("challenge") ?? "")?.[0];
const gamePath = game ? `/g/${game}${toFragment({ invite })}` : lastGamePath.get();
const tournament = ID_PATTERN.exec(fragment().get("tournament") ?? "")?.[0];
const [wayBack, backLabel] = challenge
  ? ([`/c/${challenge}`, "lobby.back"] as const)
  : tournament
    ? ([`/t/${tournament}`, "tournament.back"] as const)
    : ([gamePath, "learn.back"] as const);

interface LessonProps {
  index: number;
  passed: number[];
  onPass: () => void;
  go: (index: number) => void;
}

/** The answer to a try. It is worded when drawn, so that it follows a change of language. */
interface Feedback {
  wrong: boolean;
  words: () => string;
}

function Lesson({ index, passed, onPass, go }: LessonProps): JSX.Element {
  const lesson = LESSONS[index]!;
  const board = useBoard();
  const start = useMemo(() => rootNode(parsePosition(lesson.position)), []);
  const solved = follow(start, parseMove(start.position, lesson.solution));
  const { position } = start;
  const [done, setDone] = useState(false);
  const [feedback, setFeedback] = useState<Feedback>();
  const last = index === LESSONS.length - 1;

  function onMove(move: Move): void {
    if (move === solved.move) {
      setDone(true);
      setFeedback(undefined);
      onPass();
    } else if (isOnTheWay(position, move, solved.move)) {
      board.select(originOf(move));
      setFeedback({ wrong: false, words: () => say("learn.onTheWay", { cell: formatCell(landingsOf(move)[0]!) }) });
    } else {
      const written = formatMove(position, move);
      setFeedback({
        wrong: true,
        words: () => `${say("learn.notThat", { move: written })} ${say(`lessons.${lesson.name}.hint`)}`,
      });
    }
  }
  const onMiss = ({ from, steps, deploys }: MoveDraft, cell: Cell): void =>
    setFeedback({
      wrong: true,
      words: () => describeError(say, whyIllegal(position, from, [...steps, cell], deploys)),
    });
  // Once a learner has gone wrong, or where the task names its cells, they are pointed out.
  const goals = !done && (feedback || lesson.namesCells) ? landingsOf(solved.move) : [];

  return (
    <div class="table lesson">
      <div class="lead">
        <h1>
          {say(`lessons.${lesson.name}.title`)}{" "}
          <small>{say("learn.progress", { step: index + 1, count: LESSONS.length })}</small>
        </h1>
        <p>{say(`rules.${lesson.name}`)}</p>
        <p class="urgent" role="status">
          {done ? `${say("learn.right")} ${last ? say("learn.done") : ""}` : say(`lessons.${lesson.name}.task`)}
        </p>
      </div>
      <BoardArea
        board={board}
        view={{ node: done ? solved : start, orientation: "white", onMove: done ? undefined : onMove, onMiss, goals }}
        below={
          feedback && (feedback.wrong ? <Alert text={feedback.words()} /> : <p role="status">{feedback.words()}</p>)
        }
      >
        {done && !last && <Button label={say("learn.next")} primary onClick={() => go(index + 1)} />}
        {done && last && (
          <a class="button primary" href={wayBack ?? "/play"}>
            {say(wayBack ? backLabel : "pages.play")}
          </a>
        )}
      </BoardArea>
      <div class="side">
        <NumberList
          titles={LESSONS.map(({ name }) => say(`lessons.${name}.title`))}
          current={index}
          passed={passed}
          onChoose={go}
        />
        {!done && <TypeMove board={board} node={start} />}
        {!(done && last && wayBack) && <a href={wayBack ?? "/"}>{say(wayBack ? backLabel : "home.create")}</a>}
      </div>
    </div>
  );
}

function Learn(): JSX.Element {
  const asked = Number(fragment().get("lesson")) - 1;
  const [index, setIndex] = useState(LESSONS[asked] ? asked : 0);
  const [passed, setPassed] = useState<number[]>([]);
  function go(next: number): void {
    setFragment({ lesson: next + 1, game, invite, challenge, tournament });
    setIndex(next);
    scrollTo(0, 0);
  }
  return <Lesson key={index} index={index} passed={passed} onPass={() => setPassed([...passed, index])} go={go} />;
}

mount("learn", Learn);
