import { atom } from "nanostores";
import type { MoveReview, SearchResult } from "../../computer/index.ts";
import type { Move } from "../../engine/index.ts";
import { type GameNode, lineTo } from "../../engine/record/tree.ts";
import type { Effort, Question, SearchRequest } from "./protocol.ts";

/** How long the worker may take to load and acknowledge a question. Its thinking is not limited. */
const START_TIMEOUT = 15_000;

interface Pending {
  request: SearchRequest;
  resolve(answer: unknown): void;
}

/** The computer, in a Web Worker that is loaded at the first question. */
export class Computer {
  /** The worker did not load, or broke. The question waits for `retry`. */
  readonly failed = atom(false);
  readonly #script: URL;
  #worker: Worker | undefined;
  #question: Pending | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(script: URL) {
    this.#script = script;
  }

  #start(): Worker {
    const script = this.#script;
    // Unlike location.origin, this is "null" in a sandboxed frame.
    if (script.origin === self.origin) return new Worker(script, { type: "module" });
    // A worker's own script must be of the page's origin, but what it imports need not. A sandbox refuses a module here.
    const importer = new Blob([`importScripts(${JSON.stringify(script)})`], { type: "text/javascript" });
    return new Worker(URL.createObjectURL(importer));
  }

  #send({ request, resolve }: Pending): void {
    const fail = (): void => this.failed.set(true);
    try {
      this.#worker ??= this.#start();
    } catch {
      // A host page's policy may forbid workers. The caller may be drawing, so it is told afterwards.
      queueMicrotask(fail);
      return;
    }
    this.#timer = setTimeout(fail, START_TIMEOUT);
    this.#worker.onerror = fail;
    this.#worker.onmessage = ({ data }: MessageEvent<unknown>) => {
      clearTimeout(this.#timer);
      if (data) {
        this.#question = undefined;
        resolve(data);
      }
      this.failed.set(false);
    };
    this.#worker.postMessage(request);
  }

  /** A new question ends the one before, whose promise then never settles. */
  #put<Answer>(node: GameNode, question: Question): Promise<Answer> {
    if (this.#question) this.stop();
    return new Promise((resolve) => {
      const line = lineTo(node).map(({ position }) => position);
      this.#question = { request: { line, ...question }, resolve };
      this.#send(this.#question);
    });
  }

  ask(node: GameNode, effort: Effort): Promise<SearchResult> {
    return this.#put(node, effort);
  }

  review(from: GameNode, move: Move, avoids?: number): Promise<MoveReview> {
    return this.#put(from, { review: move, avoids });
  }

  retry(): void {
    const question = this.#question;
    this.stop();
    this.#question = question;
    if (question) this.#send(question);
    this.failed.set(false);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#question = undefined;
  }
}
