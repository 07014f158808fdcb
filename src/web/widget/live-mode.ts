import type { Game } from "../../api/index.ts";
import { lineTo } from "../../engine/record/tree.ts";
import { recordOf } from "../../game/record.ts";
import { stateOf, titleOf } from "../../text/game.ts";
import { type Cursor, isOnGameLine } from "../board/cursor.ts";
import { button, html } from "../board/dom.ts";
import { type Closure, watchGame } from "../data/live.ts";
import type { Stop, Viewer } from "./viewer.ts";

interface LiveOptions {
  element: Element;
  page: URL;
  /** The ply to open at, or NaN for the end. */
  ply: number;
  fail: (cause: string) => void;
}

/** The game that each cursor follows, which a redraw for another side or language takes up again. */
const followed = new WeakMap<Cursor, Game>();

/** Watches only while the element is on screen, and not at all once the game is over. */
export function liveMode(viewer: Viewer, { element, page, ply, fail }: LiveOptions): Stop {
  const { say, prompt } = viewer;
  const url = page.href.replace("/g/", "/api/games/");
  let unwatch: Stop | undefined;
  let shown = followed.get(viewer.cursor);

  function onGame(game: Game): void {
    if (shown && game.version <= shown.version) return;
    if (!shown) viewer.openPosition(game.start);
    const { cursor } = viewer;
    // A board that was asked for a ply follows the game no further than that.
    const stopsAtPly = cursor.node === cursor.latest && cursor.node.ply <= ply;
    describe(game);
    cursor.setGame(game.moves);
    if (stopsAtPly) cursor.go(lineTo(cursor.latest)[ply] ?? cursor.latest);
  }

  function describe(game: Game): void {
    const { cursor } = viewer;
    shown = game;
    followed.set(cursor, game);
    if (game.result) observer.disconnect();
    const title = titleOf(say, game);
    // A link cannot open from WordPress's sandbox.
    const link =
      self.origin === "null" ? title : html("a", { href: page.href, target: "_blank", rel: "noopener" }, title);
    const back = button(say("widget.toGame"), () => cursor.go(cursor.latest));
    // Only the server knows what a game's tournament is called.
    viewer.record = async () => {
      const response = game.tournament && (await fetch(`${url}/record`).catch(() => undefined));
      return response?.ok ? response.text() : recordOf(game, page.href);
    };
    viewer.prompt = () => {
      const state = stateOf(say, game);
      if (!isOnGameLine(cursor)) return { ...prompt(), status: [say("widget.tries", { state })], actions: [back] };
      // How the game stands now is not true of an earlier position.
      return {
        ...prompt(),
        warns: game.rules.warnings && !game.result,
        status: [cursor.node === cursor.latest ? state : viewer.describePosition(), " · ", link],
      };
    };
  }

  function onConnection(online: boolean, closure?: Closure): void {
    if (online || shown) return;
    viewer.caption = [closure?.code === "restoring" ? closure.detail : say("waiting.offline")];
    viewer.draw();
  }

  const observer = new IntersectionObserver((entries) => {
    unwatch?.();
    if (!entries.at(-1)?.isIntersecting) return;
    unwatch = watchGame({
      url,
      lang: say.lang,
      casual: true,
      onGone: ({ detail }) => fail(detail),
      onConnection,
      onGame,
    });
  });
  observer.observe(element);
  if (shown) {
    describe(shown);
    viewer.draw();
  }
  return () => {
    observer.disconnect();
    unwatch?.();
  };
}
