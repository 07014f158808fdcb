// The two modes that need more than widget.js anyway: a server, or the computer. They load when used.
import type { Level } from "../../computer/index.ts";
import type { GameNode, Move } from "../../engine/index.ts";
import { WAITING } from "../../text/board.ts";
import { stateOf, titleOf } from "../../text/game.ts";
import type { Language } from "../../text/phrase.ts";
import { html } from "../board/dom.ts";
import { watchGame } from "../client/live.ts";
import { Computer } from "../computer/client.ts";
import type { Stop, Viewer } from "./viewer.ts";

/** The reader has the side at the bottom. Stepping back and playing again replaces what followed. */
function computerMode(viewer: Viewer, level: Level): Stop {
  const computer = new Computer(new URL("widget-computer.js", import.meta.url));
  let broken = false;
  function play(move: Move): void {
    viewer.node.children.length = 0;
    viewer.play(move);
  }
  viewer.frame = (node) => {
    const open = !viewer.isOver();
    const mine = node.position.turn === viewer.orientation;
    const thinks = open && !mine && !node.children[0];
    if (thinks && !broken) {
      computer.ask(node, { level }).then(
        ({ move }) => viewer.node === node && play(move),
        () => {
          broken = true;
          viewer.go();
        },
      );
    }
    const status = thinks ? viewer.say(broken ? WAITING.noComputer : WAITING.thinking) : viewer.standing();
    return { status: [status], onMove: open && mine ? play : undefined };
  };
  viewer.go();
  return () => computer.stop();
}

/** Watches only while the element is on screen, and not at all once the game is over. */
function liveMode(viewer: Viewer, element: Element, page: URL, lang: Language, fail: (cause: string) => void): Stop {
  const { say, frame } = viewer;
  const ply = Number.parseInt(element.getAttribute("ply") ?? "", 10);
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
        viewer.caption = [say(WAITING.offline)];
        viewer.go();
      },
      onGame(game) {
        if (game.version <= version) return;
        version = game.version;
        if (game.result) observer.disconnect();
        const link = html("a", { href: page.href, target: "_blank", rel: "noopener" }, titleOf(say, game));
        // How the game stands now is not true of an earlier position.
        viewer.frame = (node) => ({
          ...frame(node),
          status: [node === latest ? stateOf(say, game) : viewer.standing(), " · ", link],
        });
        const wanted = latest && viewer.node !== latest ? viewer.node.ply : ply;
        const line = viewer.load(game.start, game.moves);
        latest = line.at(-1);
        viewer.go(line[wanted] ?? latest);
      },
    });
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    unwatch?.();
  };
}

export function connect(viewer: Viewer, element: Element, lang: Language, fail: (cause: string) => void): Stop {
  const game = element
    .getAttribute("game")
    ?.trim()
    .replace(/\/?([#?].*)?$/, "")
    .replace("/embed/", "/g/");
  if (game) return liveMode(viewer, element, new URL(game, new URL("/g/", import.meta.url)), lang, fail);
  return computerMode(viewer, (Number(element.getAttribute("level")) || 2) as Level);
}
