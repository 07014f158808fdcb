// One game in the list: a small board, the opponent, and how it stands.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Color, opponent, parseCell, parsePosition } from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { drawGround, drawPlay, HEIGHT, WIDTH } from "../../picture/drawing.ts";
import { headlineOf, nameOf } from "../../text/game.ts";
import { describeDuration } from "../../text/terms.ts";
import { pathToSeat } from "../data/games.ts";
import { say } from "../data/language.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { UnreadCount } from "../people/unread.tsx";
import { Drawing } from "../ui/drawing.tsx";
import { Name } from "../ui/name.tsx";

interface SmallBoardProps {
  position: string;
  lastMove: string | null;
  orientation: Color;
}

function draw({ position: text, lastMove, orientation }: SmallBoardProps): JSX.Element {
  const position = parsePosition(text);
  // The path of a move needs the position before it, which a list does not have. Its cells are in its name.
  const touched = (lastMove?.match(/[a-h][1-8]/g) ?? []).flatMap((name) => parseCell(name) ?? []);
  const trail = { color: opponent(position.turn), path: [], touched, deploys: false };
  const play = drawPlay({ position, orientation, trail }).filter(({ kind }) => kind !== "label");
  return <Drawing shapes={[...drawGround(orientation), ...play]} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} />;
}

/** It is drawn only while it is on or near the screen, so that a long list stays light. */
export function SmallBoard(props: SmallBoardProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setNear(changes.at(-1)!.isIntersecting), {
      rootMargin: "400px",
    });
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  const drawing = useMemo(() => near && draw(props), [near, props.position, props.lastMove, props.orientation]);
  return (
    <div ref={frame} class="small-board">
      {drawing}
    </div>
  );
}

type Shown = Omit<KnownGame, "seenAt">;

function describeState({ game, color, lost }: Shown): string {
  const { offer } = game;
  if (lost && !game.result) return say("myGames.lostSeat");
  if (!lost && offer && offer.by !== color) return say(`offered.${offer.kind}`, { name: nameOf(say, game, offer.by) });
  return headlineOf(say, game, color);
}

function TimeLeft({ known: { game, color, lost }, now }: { known: Shown; now: number }): JSX.Element | null {
  if (lost || !game.deadline) return null;
  if (Date.parse(game.pausedUntil[game.turn] ?? "") > now) return <small>{say("myGames.onVacation")}</small>;
  const left = Date.parse(game.deadline) - now;
  return (
    <small class={game.turn === color && left < DAY / 2 ? "short-of-time" : undefined}>
      {left > 0 ? say("myGames.timeLeft", { time: describeDuration(say, left / SECOND) }) : say("myGames.timeUp")}
    </small>
  );
}

/** What a card holds. */
export function GameSummaryCard({ known, now }: { known: Shown; now: number }): JSX.Element {
  const { game, color } = known;
  const other = opponent(color);
  return (
    <>
      <SmallBoard position={game.position} lastMove={game.lastMove} orientation={color} />
      <Name person={game.players[other] ?? { name: say("gamePage.openSeat") }} id={known.opponentId ?? undefined} />
      <span class="state">{describeState(known)}</span>
      <TimeLeft known={known} now={now} />
      <UnreadCount count={known.unread} />
      {game.lastMove && <small>{say("game.lastMove", { move: game.lastMove })}</small>}
      {game.tournament && <small>{say("pages.tournament")}</small>}
    </>
  );
}

export const GameCard = ({ known, now }: { known: KnownGame; now: number }): JSX.Element => (
  <li class="game-card">
    <a href={pathToSeat({ id: known.game.id, color: known.color })}>
      <GameSummaryCard known={known} now={now} />
    </a>
  </li>
);
