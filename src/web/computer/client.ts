import type { SearchResult } from "../../computer/index.ts";
import { type GameNode, lineTo } from "../../engine/record/tree.ts";
import type { Effort, SearchRequest } from "./protocol.ts";

/** The computer, in a Web Worker that is loaded at the first question. */
export class Computer {
  readonly #script: URL;
  #worker: Worker | undefined;
  #busy = false;

  constructor(script: URL) {
    this.#script = script;
  }

  #start(): Worker {
    const script = this.#script;
    // A worker's own script must be of the page's origin, but what it imports need not.
    const importer = new Blob([`import${JSON.stringify(script)}`], { type: "text/javascript" });
    return new Worker(script.origin === location.origin ? script : URL.createObjectURL(importer), { type: "module" });
  }

  /** A new question ends the one before, whose promise then never settles. */
  ask(node: GameNode, effort: Effort): Promise<SearchResult> {
    if (this.#busy) this.stop();
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#busy = true;
      this.#worker.onerror = reject;
      this.#worker.onmessage = ({ data }) => {
        this.#busy = false;
        resolve(data);
      };
      this.#worker.postMessage({
        line: lineTo(node).map(({ position }) => position),
        ...effort,
      } satisfies SearchRequest);
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }
}
