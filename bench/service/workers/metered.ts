// The product behind the meter. GET /api/meter?skip=ms lets that much time pass, then reads and resets the counts.
import type { Env } from "../../../src/server/env.ts";
import product, { Player as ProductPlayer, Room as ProductRoom } from "../../../src/server/index.ts";
import { type Reading, usageOf } from "../usage.ts";
import { alarms, isIdle, meter, meteredContext, meteredDatabase, meteredNamespace, whileBusy } from "./meter.ts";

/** Cloudflare bills twenty incoming socket messages as one request. */
const SOCKET_MESSAGE = 1 / 20;

let skipped = 0;
const realNow = Date.now;
Date.now = () => realNow() + skipped;

const meteredEnv = (env: Env): Env => ({
  ...env,
  DB: meteredDatabase(env.DB),
  ROOMS: meteredNamespace(env.ROOMS),
  PLAYERS: meteredNamespace(env.PLAYERS),
});

interface Ringing extends Rpc.DurableObjectBranded {
  ring(): Promise<void>;
}

/** An alarm cannot be called from outside, so each object gains a method that calls its own. */
function ringer(namespace: object, { id }: DurableObjectState): () => Promise<void> {
  const objects = namespace as DurableObjectNamespace<Ringing>;
  const text = id.toString();
  return () => objects.get(objects.idFromString(text)).ring();
}

export class Room extends ProductRoom {
  constructor(context: DurableObjectState, env: Env) {
    super(meteredContext(context, ringer(env.ROOMS, context)), meteredEnv(env));
  }

  ring(): Promise<void> {
    return this.alarm();
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    meter.usage.objectRequests += SOCKET_MESSAGE;
    super.webSocketMessage(socket, message);
  }

  override webSocketClose(socket: WebSocket): void {
    meter.usage.objectRequests += SOCKET_MESSAGE;
    super.webSocketClose(socket);
  }
}

export class Player extends ProductPlayer {
  constructor(context: DurableObjectState, env: Env) {
    super(meteredContext(context, ringer(env.PLAYERS, context)), meteredEnv(env));
  }

  ring(): Promise<void> {
    return this.alarm();
  }
}

/** Lets the objects finish their work, and rings each alarm on the way at its time. */
async function pass(milliseconds: number): Promise<void> {
  const end = Date.now() + milliseconds;
  for (;;) {
    do await scheduler.wait(2);
    while (!isIdle());
    const [next] = [...alarms].filter(([, { time }]) => time <= end).sort(([, a], [, b]) => a.time - b.time);
    skipped += Math.max((next?.[1].time ?? end) - Date.now(), 0);
    if (!next) return;
    const [id, { ring }] = next;
    alarms.delete(id);
    meter.usage.objectRequests++;
    await whileBusy(id, ring);
  }
}

export default {
  async fetch(request, env, context): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname !== "/api/meter") {
      meter.usage.workerRequests++;
      meter.requests.push(`${request.method} ${pathname}`);
      return product.fetch(request, meteredEnv(env), context);
    }
    await pass(Number(searchParams.get("skip")));
    const { usage, ...rest } = meter;
    Object.assign(meter, { usage: usageOf(() => 0), requests: [] });
    return Response.json({ ...usage, ...rest, now: Date.now() } satisfies Reading);
  },
} satisfies ExportedHandler<Env>;
