// The classes of Durable Object that hold the site's data. Backup, restore, status, the fixtures and the benchmarks
// go through this list, so a new class needs its line here, its name in `ObjectPart`, a table of ids in D1, and its
// export from index.ts and wrangler.toml.
import type { ObjectPart } from "../../api/backup.ts";

/**
 * Each key is a part of a backup, and the D1 table that has the ids of those objects. An object may name those below
 * it, which must know of it. So a backup reads this list downward, and a restore writes it upward.
 */
export const OBJECT_CLASSES = {
  rooms: { className: "Room", binding: "ROOMS", noun: "game" },
  tournaments: { className: "Tournament", binding: "TOURNAMENTS", noun: "tournament" },
  players: { className: "Player", binding: "PLAYERS", noun: "player" },
} as const satisfies Record<ObjectPart, { className: string; binding: string; noun: string }>;

export const OBJECT_PARTS = Object.keys(OBJECT_CLASSES) as ObjectPart[];

export const isObjectPart = (part: string): part is ObjectPart => Object.hasOwn(OBJECT_CLASSES, part);
