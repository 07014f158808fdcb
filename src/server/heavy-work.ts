import { DurableObject } from "cloudflare:workers";
import { app } from "./app.ts";
import type { Env } from "./env.ts";
import { takeReply } from "./replies/receive.ts";

declare module "./env.ts" {
  interface Env {
    /** It is missing inside that object, which has nobody to hand its work to. */
    HEAVY_WORK?: DurableObjectNamespace<HeavyWork>;
  }
}

/** The Free plan gives a Worker 10 ms of CPU, and an object 30 s. So long work is done here. It stores nothing. */
export class HeavyWork extends DurableObject<Env> {
  /** The Worker has counted the request already. */
  override async fetch(request: Request): Promise<Response> {
    return app.fetch(request, { ...this.env, HEAVY_WORK: undefined, LIMITER: undefined });
  }

  takeReply(to: string, raw: Uint8Array): Promise<boolean> {
    return takeReply(this.env, to, raw);
  }
}
