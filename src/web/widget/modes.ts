import type { Level } from "../../computer/index.ts";
import { follow, formatMove, type GameNode, lineFrom, type Move, outcomeAt, play, replay, rootNode } from "../../engine/index.ts";
import { winBy } from "../../engine/rules.ts";
import { WIDGET } from "../../text/board.ts";
import { stateOf, titleOf } from "../../text/game.ts";
import type { Language, Say } from "../../text/phrase.ts";
import { describeResult, TO_MOVE } from "../../text/sides.ts";
import { html } from "../board/dom.ts";
import { Computer } from "../computer/client.ts";
import { watchGame } from "../live.ts";
import type { Viewer } from "./viewer.ts";

/** Undoes whatever a mode has running. */
export type Stop = () => void;

const REPLY_DELAY = 500;

function standing(say: Say, node: GameNode): string {
  const outcome = outcomeAt(node);
  return outcome ? describeResult(say, outcome) : say(TO_MOVE[node.position.turn]);
}

const exploring = (viewer: Viewer, node: GameNode): ((move: Move) => void) | undefined =>
  outcomeAt(node) ? undefined : (move) => viewer.go(follow(node, move));

export function replayMode(viewer: Viewer, say: Say, title: string, explore: boolean): void {
  viewer.frame = (node) => ({ status: [title || standing(say, node)], onMove: explore ? exploring(viewer, node) : undefined });
}

/** The viewer gets a tree of its own, holding only what has been found. Any variation of the solution will do. */
export function puzzleMode(viewer: Viewer, say: Say, onSolved: () => void): Stop {
  const solution = viewer.root;
  viewer.root = viewer.node = { ...rootNode(solution.position), comment: solution.comment };
  const inSolution = new Map([[viewer.root, solution]]);
  let timer: ReturnType<typeof setTimeout>;
  let wrong = "";

  function reveal(parent: GameNode, move: Move): GameNode {
    const node = follow(parent, move);
    const original = inSolution.get(parent)!.children.find((child) => child.move === move) ?? node;
    node.comment = original.comment;
    inSolution.set(node, original);
    return node;
  }

  function attempt(node: GameNode, move: Move): void {
    const right = inSolution.get(node)!.children.some((child) => child.move === move) || winBy(move, play(node.position, move));
    wrong = right ? "" : formatMove(node.position, move);
    const after = right ? reveal(node, move) : node;
    viewer.go(after);
    if (!right) return;
    const answer = inSolution.get(after)!.children[0];
    if (answer) timer = setTimeout(() => viewer.go(reveal(after, answer.move!)), REPLY_DELAY);
    if (!answer?.children[0]) onSolved();
  }

  viewer.frame = (node) => {
    const open = inSolution.get(node)!.children.length > 0;
    const prompt = node.ply ? say(WIDGET.right) : `${standing(say, node)}. ${say(WIDGET.find)}`;
    const status = !open ? say(WIDGET.solved) : wrong ? say(WIDGET.wrong, { move: wrong }) : prompt;
    return { status: [status], onMove: open && node.ply % 2 === 0 ? (move) => attempt(node, move) : undefined };
  };
  return () => clearTimeout(timer);
}

/** The reader has the side at the bottom. Stepping back and playing again replaces what followed. */
export function computerMode(viewer: Viewer, say: Say, level: Level, script: URL): Stop {
  const computer = new Computer(script);
  let broken = false;
  viewer.frame = (node) => {
    const move = (chosen: Move): void => {
      node.children.length = 0;
      viewer.go(follow(node, chosen));
    };
    const over = outcomeAt(node);
    const mine = node.position.turn === viewer.orientation;
    const thinks = !over && !mine && !node.children[0];
    if (thinks && !broken) {
      computer.ask(node, { level }).then(
        (thought) => viewer.node === node && move(thought.move),
        () => {
          broken = true;
          viewer.go();
        },
      );
    }
    const status = thinks ? say(broken ? WIDGET.noComputer : WIDGET.thinking) : standing(say, node);
    return { status: [status], onMove: mine && !over ? move : undefined };
  };
  return () => computer.stop();
}

export interface LiveOptions {
  page: URL;
  lang: Language;
  ply: number | undefined;
  explore: boolean;
  fail(cause: string): void;
}

/** Watches only while `element` is on screen, and not at all once the game is over. */
export function liveMode(viewer: Viewer, say: Say, element: Element, { page, lang, ply, explore, fail }: LiveOptions): Stop {
  let unwatch: Stop | undefined;
  let version = 0;
  let latest: GameNode | undefined;
  const observer = new IntersectionObserver((entries) => {
    unwatch?.();
    if (!entries.at(-1)!.isIntersecting) return;
    unwatch = watchGame({
      url: page.href.replace("/g/", "/api/games/"),
      lang,
      casual: true,
      onGone: fail,
      onConnection(online) {
        if (online || latest) return;
        viewer.frame = () => ({ status: [say(WIDGET.offline)] });
        viewer.go();
      },
      onGame(game) {
        if (game.version <= version) return;
        version = game.version;
        if (game.result) observer.disconnect();
        const link = html("a", { href: page.href, target: "_blank", rel: "noopener" }, titleOf(say, game));
        const status = [stateOf(say, game), " · ", link];
        const wanted = latest && viewer.node !== latest ? viewer.node.ply : ply;
        viewer.root = replay(game.start, game.moves)[0]!;
        const line = lineFrom(viewer.root);
        latest = line.at(-1);
        viewer.frame = (node) => ({ status, onMove: explore ? exploring(viewer, node) : undefined });
        viewer.go(line[wanted ?? -1] ?? latest);
      },
    });
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    unwatch?.();
  };
}
