// The product behind the meter. GET /api/meter?skip=ms lets that much time pass, then reads and resets the counts.
// POST /api/meter/keep notes the time and all storage, and POST /api/meter/rewind goes back there.
import { saveOutages } from "../../../src/server/db/settings.ts";
import type { Env } from "../../../src/server/env.ts";
import { HeavyWork as ProductHeavyWork } from "../../../src/server/index.ts";
import { type Reading, usageOf } from "../usage.ts";
import { enter } from "./entrance.ts";
import { alarms, isIdle, meter, meteredContext, meteredDatabase, meteredNamespace, whileBusy } from "./meter.ts";
import { wrapBindings, wrapClasses } from "./objects.ts";
import { answerRelay } from "./relay.ts";
import { rewindDatabase, rewindObject, type Tables, tablesOfDatabase, tablesOfObject } from "./rewind.ts";

export { Heartbeat, Maintenance } from "../../../src/server/index.ts";

/** Cloudflare bills twenty incoming socket messages as one request. */
const SOCKET_MESSAGE = 1 / 20;

let skipped = 0;
const realNow = Date.now;
Date.now = () => realNow() + skipped;

const meteredEnv = (env: Env): Env => ({
  ...wrapBindings(env, (name) => meteredNamespace(env[name]!)),
  DB: meteredDatabase(env.DB),
});

/** What each object gains, since neither its alarm nor its storage can be reached from outside. */
interface Controls extends Rpc.DurableObjectBranded {
  ring(): Promise<void>;
  keep(): void;
  rewind(): Promise<void>;
}

/** The objects that have woken since the last rewind, by id. */
const woken = new Map<string, () => DurableObjectStub<Controls>>();
const keptObjects = new Map<string, Tables>();
let kept = { now: 0, alarms: new Map(alarms), database: [] as Tables };

/** Notes that an object has woken, and gives the way to ring its alarm. */
function ringer(namespace: object, { id }: DurableObjectState): () => Promise<void> {
  const objects = namespace as DurableObjectNamespace<Controls>;
  const text = id.toString();
  const stub = (): DurableObjectStub<Controls> => objects.get(objects.idFromString(text));
  woken.set(text, stub);
  return () => stub().ring();
}

export const { Room, Player, Tournament } = wrapClasses(
  (Product, binding) =>
    class extends Product {
      readonly #context: DurableObjectState;

      constructor(context: DurableObjectState, env: Env) {
        super(meteredContext(context, ringer(env[binding], context)), meteredEnv(env));
        this.#context = context;
      }

      ring(): Promise<void> {
        return this.alarm();
      }

      keep(): void {
        keptObjects.set(this.#context.id.toString(), tablesOfObject(this.#context.storage));
      }

      rewind(): Promise<void> {
        return rewindObject(this.#context, keptObjects.get(this.#context.id.toString()) ?? []);
      }

      override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> | void {
        meter.usage.objectRequests += SOCKET_MESSAGE;
        return super.webSocketMessage?.(socket, message);
      }

      override webSocketClose(socket: WebSocket): void {
        meter.usage.objectRequests += SOCKET_MESSAGE;
        super.webSocketClose(socket);
      }
    },
);

export class HeavyWork extends ProductHeavyWork {
  constructor(context: DurableObjectState, env: Env) {
    super(context, meteredEnv(env));
  }
}

/** Lets the objects finish their work, and rings each alarm on the way at its time. */
async function pass({ DB }: Env, milliseconds: number): Promise<void> {
  const end = Date.now() + milliseconds;
  for (;;) {
    do await scheduler.wait(2);
    while (!isIdle());
    const [next] = [...alarms].filter(([, { time }]) => time <= end).sort(([, a], [, b]) => a.time - b.time);
    skipped += Math.max((next?.[1].time ?? end) - Date.now(), 0);
    // This stands for the cron trigger's last beat, which the jump of the clock has left behind.
    await saveOutages(DB, { outages: [], asOf: Date.now() });
    if (!next) return;
    const [id, { ring }] = next;
    alarms.delete(id);
    meter.usage.objectRequests++;
    await whileBusy(id, ring);
  }
}

async function keep({ DB }: Env): Promise<void> {
  const now = Date.now();
  for (const stub of [...woken.values()]) await stub().keep();
  kept = { now, alarms: new Map(alarms), database: await tablesOfDatabase(DB) };
}

async function rewind({ DB }: Env): Promise<void> {
  function expectStop(error: Error): void {
    if (!error.message.includes("rewound")) throw error;
  }
  await Promise.all([...woken.values()].map((stub) => stub().rewind().catch(expectStop)));
  woken.clear();
  if (meter.hasWrittenToD1) await rewindDatabase(DB, kept.database);
  meter.hasWrittenToD1 = false;
  alarms.clear();
  for (const [id, alarm] of kept.alarms) alarms.set(id, alarm);
  skipped = kept.now - realNow();
}

export default {
  async fetch(request, env, context): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    if (!pathname.startsWith("/api/meter")) {
      meter.usage.workerRequests++;
      meter.requests.push(`${request.method} ${pathname}`);
      return enter(request, meteredEnv(env), context);
    }
    if (pathname === "/api/meter/relay") return answerRelay(request, meteredEnv(env));
    if (pathname === "/api/meter/keep") await keep(env);
    if (pathname === "/api/meter/rewind") await rewind(env);
    await pass(env, Number(searchParams.get("skip")));
    const { usage, ...rest } = meter;
    Object.assign(meter, { usage: usageOf(() => 0), requests: [] });
    return Response.json({ ...usage, ...rest, now: Date.now() } satisfies Reading);
  },
} satisfies ExportedHandler<Env>;
