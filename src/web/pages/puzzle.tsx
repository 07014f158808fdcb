import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { describePuzzle } from "../../text/game.ts";
import { say } from "../data/language.ts";
import { solvedPuzzles } from "../data/preferences.ts";
import { awaitProgress, shareProgress } from "../data/progress.ts";
import {
  attributesOf,
  DAILY,
  indexOf,
  indexOfToday,
  isKeptOffline,
  loadPuzzle,
  type PuzzleEntry,
  SETS_FOLDER,
  THEMES,
  type Theme,
} from "../data/puzzles.ts";
import { levelOf, nextPuzzle } from "../teaching/next-puzzle.ts";
import { fragment, pushFragment, setFragment } from "../ui/address.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { HowToMove, WayBack } from "../ui/help.tsx";
import { lazy, useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";
import { Widget } from "../ui/widget.tsx";

const SharePuzzle = lazy(async () => (await import("../share/puzzle.tsx")).SharePuzzle);

interface ThemesProps {
  entries: PuzzleEntry[];
  current: Theme | undefined;
  onChoose: (theme: Theme | undefined) => void;
}

function Themes({ entries, current, onChoose }: ThemesProps): JSX.Element {
  const solved = useStore(solvedPuzzles) ?? [];
  return (
    <div class="themes">
      {[undefined, ...THEMES].map((theme) => {
        const indexes = entries.flatMap(([own], index) => (!theme || own === theme ? index : []));
        const count = indexes.filter((index) => solved.includes(index)).length;
        return (
          <button key={theme} type="button" aria-current={theme === current} onClick={() => onChoose(theme)}>
            <b>{say(theme ? `themes.${theme}` : "puzzles.mixed")}</b>
            <small>{say("puzzles.count", { count, total: indexes.length })}</small>
            {theme && <small>{say(`themeHints.${theme}`)}</small>}
          </button>
        );
      })}
    </div>
  );
}

interface SolverProps {
  entries: PuzzleEntry[];
  index: number;
  theme: Theme | undefined;
  open: (index: number) => void;
  next: (theme: Theme | undefined) => void;
  onUnloaded: () => void;
}

function Solver({ entries, index, theme, open, next, onUnloaded }: SolverProps): JSX.Element {
  const { value: puzzle, failure } = useLoading(() => loadPuzzle(index, location.origin));
  useEffect(() => failure && onUnloaded(), [!failure]);
  const [panel, setPanel] = useState<"all" | "embed">();
  const solved = useStore(solvedPuzzles) ?? [];
  const isDone = solved.includes(index);
  const isToday = index === indexOfToday();
  const [own, difficulty] = entries[index]!;
  function onSolved(): void {
    solvedPuzzles.update((stored = []) => [...new Set([...stored, index])]);
    void shareProgress();
  }
  // A theme gives the idea away, so it is told only to someone who chose it or has found it.
  const about = [say("puzzles.level", { level: levelOf(difficulty) }), (isDone || theme) && say(`themes.${own}`)];
  return (
    <div class="table">
      <div class="lead">
        <div class="heading-row">
          <h1>{say(isToday ? "puzzles.today" : "puzzles.number", { number: index + 1 })}</h1>
          <Button label={say("puzzles.next")} primary={isDone} onClick={() => next(theme)} />
        </div>
        <p class="urgent">
          {puzzle ? describePuzzle(say, puzzle) : !failure && say("site.loading")}{" "}
          {isDone && <span class="solved-mark">✓ {say("puzzles.done")}</span>}
        </p>
      </div>
      <div class="board-area">
        {puzzle ? <Widget attributes={attributesOf(puzzle)} onSolved={onSolved} /> : failure}
      </div>
      <div class="side">
        <small>
          {about.filter(Boolean).join(" · ")}
          <br />
          {say("puzzles.solved", { count: solved.length, total: entries.length })}
        </small>
        <div class="side-links">
          <Button label={say("puzzles.all")} onClick={() => setPanel("all")} />
          {!isToday && <Button label={say("puzzles.today")} onClick={() => open(indexOfToday())} />}
          <Button label={say("puzzles.embed")} onClick={() => setPanel("embed")} />
        </div>
        <HowToMove />
        <WayBack />
      </div>
      {panel && (
        <Dialog title={say(panel === "all" ? "puzzles.all" : "puzzles.embed")} onClose={() => setPanel(undefined)}>
          {panel === "all" ? (
            <Themes entries={entries} current={theme} onChoose={next} />
          ) : (
            <SharePuzzle number={index + 1} />
          )}
        </Dialog>
      )}
    </div>
  );
}

function Trainer({ entries }: { entries: PuzzleEntry[] }): JSX.Element {
  const choose = (seen: number[], theme?: Theme, isOffline?: boolean): number =>
    nextPuzzle(entries, { solved: solvedPuzzles.get() ?? [], seen, today: indexOfToday(), theme, isOffline });
  const [{ seen, theme, isAsked }, setState] = useState(() => {
    const asked = indexOf(fragment().get("n") ?? "");
    // The puzzle of the day may be one of the hardest, so a newcomer starts with an easy one.
    const first = entries[asked] ? asked : solvedPuzzles.get()?.length ? indexOfToday() : choose([]);
    return { seen: [first], theme: THEMES.find((name) => name === fragment().get("theme")), isAsked: first === asked };
  });
  const index = seen.at(-1)!;
  const addressOf = (other: number, chosen?: Theme): Record<string, string | number | undefined> => ({
    n: other === indexOfToday() ? DAILY : other + 1,
    theme: chosen,
  });
  function open(other: number, chosen?: Theme, isNamed = true): void {
    pushFragment(addressOf(other, chosen));
    setState({ seen: [...seen, other], theme: chosen, isAsked: isNamed });
    scrollTo(0, 0);
  }
  // With no network, another puzzle of the theme is better than none, unless this very one was asked for.
  function onUnloaded(): void {
    const kept = choose(seen, theme, true);
    if (isAsked || isKeptOffline(index)) return;
    setFragment(addressOf(kept, theme));
    setState({ seen: [...seen, kept], theme, isAsked: false });
  }
  const next = (chosen?: Theme): void => open(choose(seen, chosen), chosen, false);
  return (
    <Solver key={index} entries={entries} index={index} theme={theme} open={open} next={next} onUnloaded={onUnloaded} />
  );
}

function Puzzles(): JSX.Element {
  const { value, failure } = useLoading<PuzzleEntry[]>(async () => (await fetch(`${SETS_FOLDER}/index.json`)).json());
  return value ? <Trainer entries={value} /> : (failure ?? <p>{say("site.loading")}</p>);
}

mount("puzzle", Puzzles, awaitProgress);
