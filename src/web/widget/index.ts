/**
 * Defines `<gounki-board>`, which shows a position, a record, a puzzle or a live game.
 *
 * @example
 * import "gounki/widget";
 *
 * document.body.innerHTML = '<gounki-board moves="1. b2-b3 a7-a6" mode="explore"></gounki-board>';
 *
 * @module
 */

import { excerpt } from "../../engine/errors.ts";
import {
  type Color,
  formatPosition,
  type GameNode,
  type GameRecord,
  GounkiError,
  type Move,
  rootNode,
} from "../../engine/index.ts";
import { PALETTE } from "../../picture/shapes.ts";
import { describeResult } from "../../text/game.ts";
import { describeCause } from "../../text/problems.ts";
import type { Say } from "../../text/say.ts";
import { capitalise } from "../../text/say.ts";
import boardCss from "../board/board.css";
import { Cursor } from "../board/cursor.ts";
import { html, refill, styleSheet } from "../board/dom.ts";
import type { Fetched } from "./fetch-subject.ts";
import { SCRIPT_ADDRESS } from "./files.ts";
import { puzzleMode } from "./puzzle-mode.ts";
import { recordText } from "./record-text.ts";
import {
  ATTRIBUTES,
  type Attributes,
  badAttribute,
  followPath,
  gamePageOf,
  hasBadPly,
  isAnnotated,
  isDiagram,
  levelOf,
  misspelt,
  openingCursor,
  orientationOf,
  recordIn,
  recordsOf,
  subjectOf,
} from "./settings.ts";
import { addTexts, speakerFor } from "./text.ts";
import type { Listening, MoveDetail } from "./types.ts";
import { gameMenu, headingOf, type Stop, Viewer } from "./viewer.ts";
import widgetCss from "./widget.css";

export type { GounkiBoardAttributes, GounkiBoardEvents, MoveDetail } from "./types.ts";

/** The address has a version, so that a cache never pairs this script with the second one of an earlier release. */
declare const CONNECTED_SCRIPT: string;

type Connected = typeof import("./connected.ts");

async function loadConnected(): Promise<Connected> {
  const modes: Connected = await (IS_PACKAGED
    ? import("./connected.ts")
    : import(new URL(CONNECTED_SCRIPT, SCRIPT_ADDRESS).href));
  addTexts(modes.texts);
  return modes;
}

const THEME = Object.entries(PALETTE).map(([name, color]) => {
  const value = `var(--gounki-${name},${color})`;
  return `:where(rect,text).${name}:not(.marks *){fill:${value}}line.${name}{stroke:${value}}`;
});

const PLACE = ["ply", "path"];

let sheet: CSSStyleSheet | undefined;

/** A server that renders pages has no DOM, and may still import this file. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<gounki-board>`. It fires `move` when the position shown changes, and `solved` when a puzzle is. */
export class GounkiBoard extends Base {
  static observedAttributes: string[] = [...ATTRIBUTES];
  declare addEventListener: Listening;
  declare removeEventListener: Listening;
  readonly #frame = html("div", { class: "frame" });
  readonly #textObserver = new MutationObserver(() => this.attributeChangedCallback());
  /** A board far down a post costs the site nothing until its reader comes near. */
  readonly #inView = new Promise<void>((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && resolve(observer.disconnect()),
      { rootMargin: "200px" },
    );
    observer.observe(this);
  });
  readonly #complaint = html("div", { class: "complaint", role: "alert" });
  #stop: Stop | undefined;
  #queued = false;
  #cursor: Cursor | undefined;
  #subject = "";
  /** Which of the record's games is shown. */
  #chosen = 0;
  #viewer: Viewer | undefined;
  #askedOrientation: Color | undefined;
  /** What `puzzle` or `src` stood for when it was last fetched. */
  #fetched: (Fetched & { address: string }) | undefined;
  /** The position of which the page was last told. */
  #told = "";

  constructor() {
    super();
    sheet ??= styleSheet(widgetCss + boardCss + THEME.join(""));
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#frame);
  }

  connectedCallback(): void {
    this.#textObserver.observe(this, { childList: true, characterData: true, subtree: true });
    document.addEventListener("click", this.#followLink);
    this.attributeChangedCallback();
  }

  disconnectedCallback(): void {
    document.removeEventListener("click", this.#followLink);
    this.#textObserver.disconnect();
    this.#stop?.();
  }

  /** A link such as `#its-id?ply=12`, anywhere on the page, sends the board there. */
  readonly #followLink = (event: Event): void => {
    const [id, query] = (event.target as Element).closest?.("a")?.getAttribute("href")?.split("?") ?? [];
    if (!query || id !== `#${this.id}`) return;
    event.preventDefault();
    const values = new URLSearchParams(query);
    for (const name of PLACE) this.setAttribute(name, values.get(name) ?? "");
    this.scrollIntoView({ block: "nearest" });
  };

  /** Several changes in a row make one render. */
  attributeChangedCallback(name = ""): void {
    // The reader may have moved on, so even the same place is opened again.
    if (PLACE.includes(name)) this.#choose(0);
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#stop?.();
      if (this.isConnected) this.#render();
    });
  }

  #readAttributes(): Attributes {
    const entries = ATTRIBUTES.map((name) => [name, this.getAttribute(name)?.trim() ?? ""]);
    const attributes: Attributes = Object.fromEntries(entries);
    return { ...attributes, moves: attributes.moves || recordText(this) };
  }

  #fail(cause: string): void {
    this.#frame.replaceChildren(html("p", { role: "alert" }, cause));
  }

  #choose(index: number): void {
    this.#chosen = index;
    this.#cursor = undefined;
    this.#complaint.textContent = "";
  }

  #render(): void {
    const say = speakerFor([this.closest("[lang]")?.getAttribute("lang") ?? "", ...navigator.languages]);
    if (say instanceof Promise) return void say.then(() => this.attributeChangedCallback());
    const written = this.#readAttributes();
    const address = !misspelt(written) && (written.puzzle || written.src);
    if (this.#fetched?.address !== address) this.#fetched = undefined;
    if (address && !this.#fetched) return void this.#fetch(say, written, address);
    const attributes = { ...written, ...this.#fetched?.attributes };
    const subject = subjectOf(attributes);
    if (subject !== this.#subject) this.#choose(0);
    this.#subject = subject;
    this.#frame.lang = say.lang;
    this.#frame.classList.toggle("diagram", isDiagram(attributes));
    this.#frame.classList.toggle("table", !!attributes.tournament);
    try {
      const records = recordsOf(attributes);
      const name = badAttribute(attributes, records[0]!.root);
      const annotated = records.some(({ root }) => isAnnotated(root, attributes.mode));
      this.toggleAttribute("data-annotated", annotated || !!attributes.tournament);
      if (name) this.#fail(say("widget.badAttribute", { name, text: excerpt(attributes[name]) }));
      else if (attributes.tournament)
        this.#load(say, ({ tournamentMode }) => tournamentMode(say, this.#frame, attributes.tournament));
      else this.#start(say, attributes, records);
    } catch (error) {
      if (!(error instanceof GounkiError)) throw error;
      this.#fail(capitalise(describeCause(say, error)));
    }
  }

  #fetch(say: Say, attributes: Attributes, address: string): void {
    this.#frame.replaceChildren();
    this.#load(say, ({ fetchSubject }) => {
      let isWanted = true;
      fetchSubject(attributes).then(
        (fetched) => {
          if (!isWanted) return;
          this.#fetched = { ...fetched, address };
          this.attributeChangedCallback();
        },
        () => isWanted && this.#fail(say("widget.missing", { name: address })),
      );
      return () => {
        isWanted = false;
      };
    });
  }

  #tell({ position, ply, text }: GameNode): void {
    const detail: MoveDetail = { position: formatPosition(position), ply, move: text || null };
    // A live board is empty until its game arrives.
    if (this.#told === JSON.stringify(detail) || !position.cells.some(Boolean)) return;
    this.#told = JSON.stringify(detail);
    this.dispatchEvent(new CustomEvent("move", { detail, bubbles: true }));
  }

  /** A place that does not exist is named beside the board, which stays. */
  #goToPlace({ say, cursor }: Viewer, attributes: Attributes): void {
    const { ply, path } = attributes;
    if (hasBadPly(attributes, cursor.root))
      this.#complaint.textContent = say("widget.badAttribute", { name: "ply", text: excerpt(ply) });
    try {
      followPath(cursor, attributes);
    } catch (error) {
      if (!(error instanceof GounkiError)) throw error;
      this.#complaint.textContent = `${say("widget.badAttribute", { name: "path", text: excerpt(path) })}: ${describeCause(say, error)}`;
    }
  }

  #start(say: Say, attributes: Attributes, records: GameRecord[]): void {
    const record = records[this.#chosen]!;
    const { root, result } = record;
    const { mode, game } = attributes;
    const asked = orientationOf(attributes, root);
    // The reader's own flip lasts until the page asks for another side or another subject.
    const flipped = this.#cursor && asked === this.#askedOrientation ? this.#viewer?.orientation : undefined;
    this.#askedOrientation = asked;
    if (game) {
      // Until the game arrives, the board must not pass for it. From then on the last viewer has its cursor.
      const empty = rootNode({ ...root.position, cells: root.position.cells.map(() => 0) });
      this.#cursor = (this.#cursor && this.#viewer?.cursor) ?? new Cursor(empty);
    }
    // `ply` and `path` speak of the first game.
    const place = this.#chosen ? { ...attributes, ply: "", path: "" } : attributes;
    const isNew = !this.#cursor;
    this.#cursor ??= openingCursor(place, root);
    this.#viewer?.close();
    const viewer = new Viewer(say, this.#cursor, flipped ?? asked, mode === "explore");
    this.#viewer = viewer;
    if (isNew && !game) this.#goToPlace(viewer, place);
    viewer.onDraw = () => this.#tell(viewer.cursor.node);
    if (attributes.moves && mode !== "computer") viewer.record = () => recordIn(attributes);
    const heading = headingOf(record);
    if (game) viewer.caption = ["…"];
    else if (heading) viewer.caption = [heading, result ? ` · ${describeResult(say, result)}` : ""];
    if (game || attributes.challenge || mode === "computer") this.#connect(viewer, attributes, asked);
    else if (mode === "puzzle" && root.children.length > 0) {
      const refutationAt = async (node: GameNode): Promise<Move | undefined> =>
        (await loadConnected()).refutationAt(node);
      this.#stop = puzzleMode(viewer, {
        task: this.#fetched?.task?.(say),
        onSolved: () => this.dispatchEvent(new Event("solved")),
        refutationAt: attributes.level ? refutationAt : undefined,
      });
    }
    const choose = (index: number): void => {
      this.#choose(index);
      this.attributeChangedCallback();
    };
    const menu = records.length > 1 ? [gameMenu(say, records, this.#chosen, choose)] : [];
    const panel = isDiagram(attributes)
      ? []
      : [html("div", { class: "panel" }, this.#complaint, ...menu, ...viewer.panel)];
    refill(this.#frame, [viewer.board.element, ...panel], "select");
    viewer.draw();
  }

  /** Loads the second script, and starts one of its modes unless the element has changed meanwhile. */
  #load(say: Say, start: (modes: Connected) => Stop): void {
    let stopped = false;
    this.#stop = () => {
      stopped = true;
    };
    this.#inView.then(loadConnected).then(
      (modes) => {
        if (!stopped) this.#stop = start(modes);
      },
      () => {
        if (!stopped) this.#fail(say("widget.missing", { name: CONNECTED_SCRIPT }));
      },
    );
  }

  #connect(viewer: Viewer, attributes: Attributes, side: Color): void {
    this.#load(viewer.say, ({ liveMode, computerMode, challengeMode }) => {
      if (attributes.challenge) return challengeMode(viewer, attributes.challenge);
      if (!attributes.game) return computerMode(viewer, levelOf(attributes), side);
      const [page, ply] = [gamePageOf(attributes, SCRIPT_ADDRESS), Number.parseInt(attributes.ply, 10)];
      return liveMode(viewer, {
        element: this,
        page,
        ply,
        isOriented: !!attributes.orientation,
        onOpen: () => this.#goToPlace(viewer, attributes),
        fail: (cause) => this.#fail(cause),
      });
    });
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
