import type { JSX } from "preact";
import type { Score } from "../../api/index.ts";
import type { Totals } from "../../api/player.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { say } from "../data/language.ts";
import { ResultBar } from "../ui/result-bar.tsx";

const OUTCOMES = ["won", "drawn", "lost"] as const;

const together = ({ white, black }: Record<Color, Score>): Score => ({
  won: white.won + black.won,
  drawn: white.drawn + black.drawn,
  lost: white.lost + black.lost,
});

const nameOfMonth = (month: string): string =>
  new Date(month).toLocaleDateString(say.lang, { month: "short", year: "numeric", timeZone: "UTC" });

const Row = ({ label, score }: { label: string; score: Score }): JSX.Element => (
  <tr>
    <th scope="row">{label}</th>
    {OUTCOMES.map((outcome) => (
      <td key={outcome}>{score[outcome]}</td>
    ))}
    <td>
      <ResultBar counts={[score.won, score.drawn, score.lost]} />
    </td>
  </tr>
);

/** A player's results in all, by colour and by month. */
export function TotalsTable({ totals }: { totals: Totals }): JSX.Element | null {
  if (totals.months.length === 0) return null;
  return (
    <div class="card">
      <table class="totals" aria-label={say("history.totals")}>
        <thead>
          <tr>
            <td />
            {OUTCOMES.map((outcome) => (
              <th key={outcome} scope="col">
                {say(`outcomes.${outcome}`)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          <Row label={say("history.inAll")} score={together(totals)} />
          {COLORS.map((color) => (
            <Row key={color} label={say(`sides.${color}`)} score={totals[color]} />
          ))}
        </tbody>
        <tbody>
          {totals.months.map((month) => (
            <Row key={month.month} label={nameOfMonth(month.month)} score={together(month)} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
