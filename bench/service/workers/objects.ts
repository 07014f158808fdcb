// Lets a benchmark wrap every class of object that holds data, and every binding, whichever there are.
import type { Env } from "../../../src/server/env.ts";
import * as product from "../../../src/server/index.ts";
import { OBJECT_CLASSES } from "../../../src/server/objects/list.ts";

const CLASSES = { ...product };

type Listed = (typeof OBJECT_CLASSES)[keyof typeof OBJECT_CLASSES];

/** As much of any of those classes as a wrapper overrides. */
export type ObjectClass = new (
  context: DurableObjectState,
  env: Env,
) => {
  alarm(): Promise<void>;
  webSocketMessage?(socket: WebSocket, message: string | ArrayBuffer): Promise<void> | void;
  webSocketClose(socket: WebSocket): void;
};

/** Gives the wrapped classes by name. A Worker must export each, or workerd refuses to start it. */
export const wrapClasses = (
  wrap: (base: ObjectClass, binding: Listed["binding"]) => ObjectClass,
): Record<Listed["className"], ObjectClass> =>
  Object.fromEntries(
    Object.values(OBJECT_CLASSES).map(({ className, binding }) => [className, wrap(CLASSES[className], binding)]),
  ) as Record<Listed["className"], ObjectClass>;

const BINDINGS = [
  ...Object.values(OBJECT_CLASSES).map(({ binding }) => binding),
  "HEARTBEAT",
  "HEAVY_WORK",
  "MAINTENANCE",
] as const;

/** Replaces the binding of every Durable Object. */
export const wrapBindings = (env: Env, wrap: (name: (typeof BINDINGS)[number]) => object): Env => ({
  ...env,
  ...Object.fromEntries(BINDINGS.map((name) => [name, wrap(name)])),
});
