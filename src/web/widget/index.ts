import { excerpt } from "../../engine/errors.ts";
import {
  type Color,
  type GameRecord,
  GounkiError,
  lineFrom,
  parsePosition,
  parseRecords,
  rootNode,
  START,
} from "../../engine/index.ts";
import { PALETTE } from "../../picture/shapes.ts";
import { WIDGET } from "../../text/board.ts";
import { describeCause } from "../../text/causes.ts";
import { capitalise, type Language, pickLanguage, type Say, speaker } from "../../text/phrase.ts";
import { describeResult } from "../../text/sides.ts";
import boardCss from "../board/board.css";
import { html, styleSheet } from "../board/dom.ts";
import { puzzleMode } from "./puzzle.ts";
import { type Stop, Viewer } from "./viewer.ts";
import widgetCss from "./widget.css";

const ATTRIBUTES = {
  game: /^(https?:\/\/[\w.:-]+\/(g|embed)\/)?\w{16}\/?([#?].*)?$/,
  position: /^/,
  moves: /^/,
  ply: /^(\d+|last)$/,
  orientation: /^(white|black)$/,
  lang: /^/,
  mode: /^(explore|puzzle|computer)$/,
  level: /^[1-5]$/,
};
type Attribute = keyof typeof ATTRIBUTES;

const THEME = Object.entries(PALETTE).map(([name, color]) => {
  const value = `var(--gounki-${name},${color})`;
  return `:where(rect,text).${name}:not(.marks *){fill:${value}}line.${name}{stroke:${value}}`;
});

let sheet: CSSStyleSheet | undefined;

/** A server that renders pages has no DOM, and may still import this file. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<gounki-board>`. It fires `solved` when a puzzle is. */
export class GounkiBoard extends Base {
  static observedAttributes: string[] = Object.keys(ATTRIBUTES);
  readonly #frame = html("div", { class: "frame" });
  readonly #textObserver = new MutationObserver(() => this.attributeChangedCallback());
  #stop: Stop | undefined;
  #queued = false;
  #viewer: Viewer | undefined;
  /** What is on the board, as opposed to how it is shown. */
  #subject = "";

  constructor() {
    super();
    sheet ??= styleSheet(widgetCss + boardCss + THEME.join(""));
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#frame);
  }

  connectedCallback(): void {
    this.#textObserver.observe(this, { childList: true, characterData: true, subtree: true });
    this.attributeChangedCallback();
  }

  disconnectedCallback(): void {
    this.#textObserver.disconnect();
    this.#stop?.();
  }

  /** Several changes in a row make one render. */
  attributeChangedCallback(): void {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#stop?.();
      if (this.isConnected) this.#render();
    });
  }

  #get(name: Attribute): string {
    return this.getAttribute(name)?.trim() ?? "";
  }

  #fail(cause: string): void {
    this.#frame.replaceChildren(html("p", { role: "alert" }, cause));
  }

  #render(): void {
    const lang = pickLanguage([this.closest("[lang]")?.getAttribute("lang") ?? "", ...navigator.languages]);
    const say = speaker(lang);
    // A blog's editor turns line ends into <br>.
    const text = [...this.childNodes].map((child) =>
      child.nodeName === "BR" ? "\n" : child.nodeType === 8 ? "" : child.textContent,
    );
    const record = this.#get("moves") || text.join("").trim();
    const diagram = !record && !this.#get("game") && !this.#get("mode");
    const subject = `${[record, this.#get("position"), this.#get("game"), this.#get("mode"), this.#get("ply")]}`;
    if (subject !== this.#subject) this.#viewer = undefined;
    this.#subject = subject;
    this.#frame.lang = lang;
    this.#frame.classList.toggle("diagram", diagram);
    try {
      const position = this.#get("position");
      const blank = { tags: {}, root: rootNode(parsePosition(position || START)), result: null };
      const game = record ? parseRecords((position && `[Position "${position}"] `) + record)[0]! : blank;
      const name = this.#badAttribute(lineFrom(game.root).length - 1);
      if (name) this.#fail(say(WIDGET.badAttribute, { name, text: excerpt(this.#get(name)) }));
      else this.#start(say, lang, game, diagram);
    } catch (error) {
      if (!(error instanceof GounkiError)) throw error;
      this.#fail(capitalise(describeCause(say, error)));
    }
  }

  #badAttribute(plies: number): Attribute | undefined {
    if (this.#get("mode") === "puzzle" && !plies) return "moves";
    if (!this.#get("game") && Number(this.#get("ply")) > plies) return "ply";
    return (Object.keys(ATTRIBUTES) as Attribute[]).find(
      (name) => this.#get(name) && !ATTRIBUTES[name].test(this.#get(name)),
    );
  }

  #start(say: Say, lang: Language, { root, tags, result }: GameRecord, diagram: boolean): void {
    const [mode, game, ply] = [this.#get("mode"), this.#get("game"), this.#get("ply")];
    const side = this.#get("orientation") || (mode && mode !== "explore" ? root.position.turn : "white");
    // A new side, language or level keeps the reader's moves. A puzzle's viewer does not hold its solution.
    const kept = mode === "puzzle" ? undefined : this.#viewer;
    const viewer = new Viewer(say, kept?.root ?? root, side as Color, mode === "explore");
    this.#viewer = viewer;
    viewer.node =
      kept?.node ?? lineFrom(root).at(ply === "last" || (!ply && mode === "computer") ? -1 : Number(ply)) ?? root;
    if (tags.White && tags.Black) {
      viewer.caption = [`${tags.White} – ${tags.Black}`, result ? ` · ${describeResult(say, result)}` : ""];
    }
    if (game || mode === "computer") {
      const name = "widget-connected.js";
      const fail = (cause: string): void => this.#fail(cause);
      const loading = import(new URL(name, import.meta.url).href);
      let stopped = false;
      // Until a game arrives, the board must not pass for it.
      if (game) [viewer.node, viewer.caption] = [rootNode({ ...root.position, cells: [] }), ["…"]];
      this.#stop = () => (stopped = true);
      loading.then(
        ({ connect }: typeof import("./connected.ts")) => {
          if (!stopped) this.#stop = connect(viewer, this, lang, fail);
        },
        () => stopped || fail(say(WIDGET.missing, { name })),
      );
    } else if (mode === "puzzle") this.#stop = puzzleMode(viewer, () => this.dispatchEvent(new Event("solved")));
    this.#frame.replaceChildren(...viewer.parts.slice(0, diagram ? 1 : undefined));
    viewer.go();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "gounki-board": GounkiBoard;
  }
}

if (globalThis.customElements && !customElements.get("gounki-board")) {
  customElements.define("gounki-board", GounkiBoard);
}
