import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatPosition } from "../../engine/index.ts";
import { endOf } from "../../engine/record/tree.ts";
import { describeResult, versusIn } from "../../text/game.ts";
import { say } from "../data/language.ts";
import { Button } from "../ui/controls.tsx";
import { SmallBoard } from "../ui/small-board.tsx";
import type { Opened } from "./open.tsx";

const GAMES_A_PAGE = 100;

interface Props extends Opened {
  /** The game that is open. */
  index: number;
  onChoose: (index: number) => void;
  /** Reads more of a large file. */
  onMore: () => void;
}

/** The games of a file, to choose one from. */
export function FileList({ analyses, unread = [], index, onChoose, onMore }: Props): JSX.Element {
  const [shown, setShown] = useState(index + GAMES_A_PAGE);
  function showMore(): void {
    setShown(shown + GAMES_A_PAGE);
    if (shown + GAMES_A_PAGE > analyses.length) onMore();
  }
  return (
    <>
      <ul class="rows file-list">
        {analyses.slice(0, shown).map(({ record: { tags, root, result } }, number) => {
          const end = endOf(root);
          const about = [tags.Date, tags.Event].filter((tag) => tag && !tag.startsWith("?"));
          return (
            <li key={String(number)}>
              <button type="button" aria-current={number === index} onClick={() => onChoose(number)}>
                <SmallBoard position={formatPosition(end.position)} lastMove={end.text} orientation="white" />
                <span class="lines">
                  <b class="name">
                    {number + 1}. {versusIn(say, tags)}
                  </b>
                  <small>
                    {result ? describeResult(say, result) : say("archive.length", { count: Math.ceil(end.ply / 2) })}
                  </small>
                  <small>{about.join(" · ")}</small>
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      {(shown < analyses.length || unread.length > 0) && <Button label={say("site.more")} onClick={showMore} />}
    </>
  );
}
