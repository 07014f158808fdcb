import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { whyIllegal } from "../../engine/illegal.ts";
import {
  type Cell,
  follow,
  formatCell,
  formatMove,
  type GameNode,
  landingsOf,
  legalMoves,
  type Move,
  originOf,
  parseMove,
  parsePosition,
  rootNode,
} from "../../engine/index.ts";
import { ID_PATTERN } from "../../game/id.ts";
import type { NameIn } from "../../text/say.ts";
import type { MoveDraft } from "../board/move-draft.ts";
import { describeError } from "../data/errors.ts";
import { say } from "../data/language.ts";
import { lastGamePath, passedLessons } from "../data/preferences.ts";
import { awaitProgress, shareProgress } from "../data/progress.ts";
import { isAnswer, isOnTheWay, LESSONS, type Lesson, RULE_LESSONS, TIP_LESSONS } from "../teaching/lessons.ts";
import { Alert } from "../ui/action.tsx";
import { fragment, setFragment, toFragment } from "../ui/address.ts";
import { BoardArea, TypeMove, useBoard } from "../ui/board.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";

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

interface CourseProps {
  title: string;
  lessons: readonly Lesson[];
  current: Lesson;
  go: (lesson: Lesson) => void;
}

/** Lessons by number: which one is open, and which are passed. */
function Course({ title, lessons, current, go }: CourseProps): JSX.Element {
  const passed = useStore(passedLessons) ?? [];
  return (
    <section aria-label={title}>
      <small>{title}</small>
      <div class="numbers">
        {lessons.map((lesson, index) => (
          <button
            key={lesson.name}
            type="button"
            title={say(`lessons.${lesson.name}.title`)}
            class={passed.includes(lesson.name) ? "passed" : undefined}
            aria-current={lesson === current}
            onClick={() => go(lesson)}
          >
            {index + 1}
            {passed.includes(lesson.name) && "✓"}
          </button>
        ))}
      </div>
    </section>
  );
}

/** The answer to a try. It is worded when drawn, so that it follows a change of language. */
interface Feedback {
  wrong: boolean;
  words: () => string;
}

function Exercise({ lesson, go }: { lesson: Lesson; go: (lesson: Lesson) => void }): JSX.Element {
  const { name } = lesson;
  const board = useBoard();
  const start = useMemo(() => rootNode(parsePosition(lesson.position)), []);
  const { position } = start;
  const solution = parseMove(position, lesson.solution);
  const [answer, setAnswer] = useState<GameNode>();
  const [feedback, setFeedback] = useState<Feedback>();
  const [hasErred, setErred] = useState(false);
  const rule = RULE_LESSONS.find((other) => other === lesson);
  const course: readonly Lesson[] = rule ? RULE_LESSONS : TIP_LESSONS;
  const isLast = lesson === course.at(-1);
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];

  function tell(wrong: boolean, words: () => string): void {
    setFeedback({ wrong, words });
    setErred(true);
  }
  function onMove(move: Move): void {
    const written = formatMove(position, move);
    if (isAnswer(lesson, written)) {
      setAnswer(follow(start, move));
      setFeedback(undefined);
      passedLessons.update((passed = []) => (passed.includes(name) ? passed : [...passed, name]));
      void shareProgress();
    } else if (rule && isOnTheWay(position, move, solution)) {
      board.select(originOf(move));
      tell(false, () => say("learn.onTheWay", { cell: formatCell(landingsOf(move)[0]!) }));
    } else tell(true, () => `${say("learn.notThat", { move: written })} ${say(`lessons.${name}.hint`)}`);
  }
  const onMiss = ({ from, steps, deploys }: MoveDraft, cell: Cell): void =>
    tell(true, () => describeError(say, whyIllegal(position, from, [...steps, cell], deploys)));
  function onDraft({ from, steps }: MoveDraft): void {
    const isBegun = (move: Move): boolean =>
      originOf(move) === from && steps.every((cell, index) => cell === landingsOf(move)[index]);
    const answers = legalMoves(position).filter((move) => isAnswer(lesson, formatMove(position, move)));
    if (answers.some(isBegun)) setFeedback(undefined);
  }
  // Once a learner has gone wrong, or where the task names its cells, they are pointed out.
  const goals = !answer && (hasErred || lesson.namesCells) ? landingsOf(solution) : [];
  const praise = `${say("learn.right")} ${isLast ? say(rule ? "learn.done" : "learn.tipsDone") : ""}`;

  return (
    <div class="table lesson">
      <div class="lead">
        <h1>
          {say(`lessons.${name}.title`)}{" "}
          <small>{say("learn.progress", { step: course.indexOf(lesson) + 1, count: course.length })}</small>
        </h1>
        <p>{rule ? say(`rules.${rule.name}`) : say(`tips.${name as NameIn<"tips">}`)}</p>
        <p class="urgent" role="status">
          {answer ? praise : say(`lessons.${name}.task`)}
        </p>
      </div>
      <BoardArea
        board={board}
        view={{
          node: answer ?? start,
          orientation: "white",
          onMove: answer ? undefined : onMove,
          onMiss,
          onDraft,
          goals,
        }}
        below={
          feedback && (feedback.wrong ? <Alert text={feedback.words()} /> : <p role="status">{feedback.words()}</p>)
        }
      >
        {answer && isLast && (
          <a class="button primary" href={wayBack ?? "/play"}>
            {say(wayBack ? backLabel : "pages.play")}
          </a>
        )}
        {answer && next && (
          <Button label={say(isLast ? "learn.tips" : "learn.next")} primary={!isLast} onClick={() => go(next)} />
        )}
      </BoardArea>
      <div class="side">
        <Course title={say("learn.rules")} lessons={RULE_LESSONS} current={lesson} go={go} />
        <Course title={say("learn.tips")} lessons={TIP_LESSONS} current={lesson} go={go} />
        {!answer && <TypeMove board={board} node={start} />}
        {!(answer && isLast && wayBack) && <a href={wayBack ?? "/"}>{say(wayBack ? backLabel : "home.create")}</a>}
      </div>
    </div>
  );
}

/** The lesson that the address names, or else the first that is not passed. */
const firstLesson = (): Lesson =>
  LESSONS[Number(fragment().get("lesson")) - 1] ??
  LESSONS.find(({ name }) => !passedLessons.get()?.includes(name)) ??
  LESSONS[0]!;

function Learn(): JSX.Element {
  const [lesson, setLesson] = useState(firstLesson);
  function go(next: Lesson): void {
    setFragment({ lesson: LESSONS.indexOf(next) + 1, game, invite, challenge, tournament });
    setLesson(next);
    scrollTo(0, 0);
  }
  return <Exercise key={lesson.name} lesson={lesson} go={go} />;
}

mount("learn", Learn, awaitProgress);
