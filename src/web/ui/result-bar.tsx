import type { JSX } from "preact";

/** Wins, draws and losses as shares of one bar. The numbers stand beside it, so a screen reader skips it. */
export const ResultBar = ({ counts }: { counts: [won: number, drawn: number, lost: number] }): JSX.Element => (
  <span class="result-bar" aria-hidden>
    {counts.map((count, index) => (
      <span key={String(index)} style={{ flexGrow: count }} />
    ))}
  </span>
);
