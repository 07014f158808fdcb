import type { Level } from "../../computer/index.ts";
import { excerpt } from "../../engine/errors.ts";
import { type Color, type GameRecord, GounkiError, lineFrom, parsePosition, parseRecords, rootNode, START } from "../../engine/index.ts";
import { PALETTE } from "../../picture/shapes.ts";
import { WIDGET } from "../../text/board.ts";
import { describeFault } from "../../text/causes.ts";
import { GAME } from "../../text/game.ts";
import { capitalise, type Language, pickLanguage, type Say, speaker } from "../../text/phrase.ts";
import { describeResult } from "../../text/sides.ts";
import boardCss from "../board/board.css";
import { html, styleSheet } from "../board/dom.ts";
import { computerMode, liveMode, puzzleMode, replayMode, type Stop } from "./modes.ts";
import { Viewer } from "./viewer.ts";
import widgetCss from "./widget.css";

const ATTRIBUTES = {
  game: /^(https?:\/\/[^\s/]+\/g\/)?[0-9a-z]{16}(#.*)?$/,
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
    this.#frame.replaceChildren(html("p", { role: "alert" }, capitalise(cause)));
  }

  #render(): void {
    const lang = pickLanguage([this.closest("[lang]")?.getAttribute("lang") ?? "", ...navigator.languages]);
    const say = speaker(lang);
    // A blog's editor turns line ends into <br>.
    const text = [...this.childNodes].map((child) => (child.nodeName === "BR" ? "\n" : child.nodeType === 8 ? "" : child.textContent));
    const record = this.#get("moves") || text.join("").trim();
    const diagram = !record && !this.#get("game") && !this.#get("mode");
    this.#frame.lang = lang;
    this.#frame.classList.toggle("diagram", diagram);
    const invalid = (name: Attribute): void => this.#fail(say(WIDGET.badAttribute, { name, text: excerpt(this.#get(name)) }));
    for (const [name, pattern] of Object.entries(ATTRIBUTES) as [Attribute, RegExp][]) {
      if (this.#get(name) && !pattern.test(this.#get(name))) return invalid(name);
    }
    try {
      const position = this.#get("position");
      const blank = { tags: {}, root: rootNode(parsePosition(position || START)), result: null };
      const game = record ? parseRecords((position && `[Position "${position}"] `) + record)[0]! : blank;
      if (this.#get("mode") === "puzzle" && !game.root.children[0]) return invalid("moves");
      if (!this.#get("game") && Number(this.#get("ply")) >= lineFrom(game.root).length) return invalid("ply");
      this.#start(say, lang, game, diagram);
    } catch (error) {
      if (!(error instanceof GounkiError)) throw error;
      this.#fail(describeFault(say, error));
    }
  }

  #start(say: Say, lang: Language, { root, tags, result }: GameRecord, diagram: boolean): void {
    const [mode, game, ply] = [this.#get("mode"), this.#get("game"), this.#get("ply")];
    const explore = mode === "explore";
    const plays = mode && !explore;
    const viewer = new Viewer(say, root, (this.#get("orientation") as Color) || (plays ? root.position.turn : "white"));
    const line = lineFrom(root);
    viewer.node = line.at(ply === "last" || (!ply && mode === "computer") ? -1 : Number(ply)) ?? root;
    if (game) {
      const page = new URL(game.split("#")[0]!, new URL("/g/", import.meta.url));
      const fail = (cause: string): void => this.#fail(cause);
      this.#stop = liveMode(viewer, say, this, { page, lang, ply: ply ? Number(ply) : undefined, explore, fail });
    } else if (mode === "puzzle") this.#stop = puzzleMode(viewer, say, () => this.dispatchEvent(new Event("solved")));
    else if (plays) {
      const level = (Number(this.#get("level")) || 2) as Level;
      this.#stop = computerMode(viewer, say, level, new URL("widget-computer.js", import.meta.url));
    } else {
      const names = tags.White && tags.Black && say(GAME.versus, { white: tags.White, black: tags.Black });
      replayMode(viewer, say, names ? names + (result ? ` · ${describeResult(say, result)}` : "") : "", explore);
    }
    this.#frame.replaceChildren(...viewer.parts.slice(0, diagram ? 1 : undefined));
    viewer.go();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "gounki-board": GounkiBoard;
  }
}

if (globalThis.customElements && !customElements.get("gounki-board")) customElements.define("gounki-board", GounkiBoard);
