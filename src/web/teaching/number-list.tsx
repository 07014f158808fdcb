import type { JSX } from "preact";

interface Props {
  /** What each number stands for. */
  titles: string[];
  current: number;
  passed: readonly number[];
  onChoose: (index: number) => void;
}

/** Lessons or puzzles by number: which one is open, and which are done. */
export const NumberList = ({ titles, current, passed, onChoose }: Props): JSX.Element => (
  <div class="numbers">
    {titles.map((title, index) => (
      <button
        key={String(index)}
        type="button"
        title={title}
        class={passed.includes(index) ? "passed" : undefined}
        aria-current={index === current}
        onClick={() => onChoose(index)}
      >
        {index + 1}
        {passed.includes(index) && "✓"}
      </button>
    ))}
  </div>
);
