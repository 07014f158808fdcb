import type { Game } from "../../api/index.ts";
import { lineTo } from "../../engine/record/tree.ts";
import { SECOND } from "../../game/limits.ts";
import { recordOf } from "../../game/record.ts";
import { votingIn } from "../../game/view.ts";
import { stateOf, titleOf } from "../../text/game.ts";
import { type Cursor, isOnGameLine } from "../board/cursor.ts";
import { button, type Content } from "../board/dom.ts";
import { type Closure, watchGame } from "../data/live.ts";
import { linkOut } from "./links.ts";
import type { Stop, Viewer } from "./viewer.ts";
import { Voter } from "./voter.ts";

interface LiveOptions {
  element: Element;
  page: URL;
  /** The ply to open at, or NaN for the end. */
  ply: number;
  /** Whether the page has chosen a side. If not, readers who vote sit on their own. */
  isOriented: boolean;
  /** It is called once the game has come. */
  onOpen: () => void;
  fail: (cause: string) => void;
}

/** The game that each cursor follows, which a redraw for another side or language takes up again. */
const followed = new WeakMap<Cursor, Game>();

/** Watches only while the element is on screen, and not at all once the game is over. */
export function liveMode(viewer: Viewer, { element, page, ply, isOriented, onOpen, fail }: LiveOptions): Stop {
  const { say, prompt } = viewer;
  const url = page.href.replace("/g/", "/api/games/");
  let unwatch: Stop | undefined;
  let shown = followed.get(viewer.cursor);
  const voter = new Voter(viewer, url, onGame);
  const ticker = setInterval(() => shown?.crowd?.closesAt && voter.tick(shown.crowd), SECOND);

  function onGame(game: Game): void {
    if (shown && game.version <= shown.version) return;
    const isFirst = !shown;
    if (isFirst && game.crowd && !isOriented) viewer.orientation = game.crowd.color;
    if (isFirst) viewer.openPosition(game.start);
    const wasChoosing = shown && votingIn(shown) && viewer.board.toolbar.hasChildNodes();
    if (game.ply !== shown?.ply) voter.notice = wasChoosing ? say("crowd.tooLate") : "";
    const { cursor } = viewer;
    // A board that was asked for a ply follows the game no further than that.
    const stopsAtPly = cursor.node === cursor.latest && cursor.node.ply <= ply;
    describe(game);
    cursor.setGame(game.moves);
    if (stopsAtPly) cursor.go(lineTo(cursor.latest)[ply] ?? cursor.latest);
    if (isFirst) onOpen();
  }

  function describe(game: Game): void {
    const { cursor } = viewer;
    shown = game;
    followed.set(cursor, game);
    if (game.result) observer.disconnect();
    const links = (): Content => [
      linkOut(say, page.href, titleOf(say, game)),
      ...(game.result
        ? []
        : [" · ", linkOut(say, `${page.href}.atom`, say("widget.feed"), { title: say("share.feed") })]),
    ];
    const back = button(say("widget.toGame"), () => cursor.go(cursor.latest));
    // Only the server knows what a game's tournament is called.
    viewer.record = async () => {
      const response = game.tournament && (await fetch(`${url}/record`).catch(() => undefined));
      return response?.ok ? response.text() : recordOf(game, page.href);
    };
    viewer.prompt = () => {
      const state = stateOf(say, game);
      if (!isOnGameLine(cursor)) return { ...prompt(), status: [say("widget.tries", { state })], actions: [back] };
      const warns = game.rules.warnings && !game.result;
      const crowd = cursor.node === cursor.latest && votingIn(game);
      if (crowd) {
        const voting = voter.prompt(game, crowd);
        voting.instead!.append(...links());
        return { ...voting, warns };
      }
      // How the game stands now is not true of an earlier position.
      return {
        ...prompt(),
        warns,
        status: [
          voter.notice && `${voter.notice} `,
          cursor.node === cursor.latest ? state : viewer.describePosition(),
          " · ",
          ...links(),
        ],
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
      onServerTime: (time) => (voter.clockOffset = time - Date.now() || 0),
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
    clearInterval(ticker);
    observer.disconnect();
    unwatch?.();
  };
}
