import { DurableObject } from "cloudflare:workers";
import { SECOND } from "../game/limits.ts";
import { app } from "./app.ts";
import type { Env } from "./env.ts";
import { type Reply, reply } from "./objects/call.ts";
import { type Found, findGame } from "./player/find.ts";
import type { Taker } from "./player/places.ts";
import { takeReply } from "./replies/receive.ts";
import { waitAtMost } from "./timeout.ts";

declare module "./env.ts" {
  interface Env {
    /** It is missing inside that object, which has nobody to hand its work to. */
    HEAVY_WORK?: DurableObjectNamespace<HeavyWork>;
  }
}

const LONGEST_TURN = 5 * SECOND;

/** The Free plan gives a Worker 10 ms of CPU, and an object 30 s. So long work is done here. It stores nothing. */
export class HeavyWork extends DurableObject<Env> {
  #lastSearch: Promise<unknown> = Promise.resolve();

  /** The Worker has counted the request already. */
  override async fetch(request: Request): Promise<Response> {
    return app.fetch(
      request,
      { ...this.env, HEAVY_WORK: undefined, LIMITER: undefined },
      this.ctx as unknown as ExecutionContext,
    );
  }

  /** Searches take turns, so that two people who ask at the same moment meet. One that hangs is not waited for. */
  findInTurn(key: string, taker: Taker, wish: string): Promise<Reply<Found>> {
    const search = this.#lastSearch.then(() => reply(() => findGame(this.env, key, taker, wish)));
    this.#lastSearch = this.#lastSearch.then(() => waitAtMost(LONGEST_TURN, search));
    return search;
  }

  takeReply(to: string, raw: Uint8Array): Promise<boolean> {
    return takeReply(this.env, to, raw);
  }
}
