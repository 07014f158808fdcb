// Folds what earlier releases kept under keys of their own into the keys of today. Every page does it as it starts,
// since a tab of an earlier release may still be open and writing.
import { summaryOf } from "../../game/summary.ts";
import { load, save, storedKeys } from "./storage.ts";
import type { Identity, StorageKey } from "./stored-shapes.ts";

const IDENTITY_KEYS: StorageKey[] = ["ended", "refusedKey", "replacing", "cookieless", "notified"];

function oldIdentity(): Identity | undefined {
  const player = load("player");
  const [replacing, notified, ended] = [load("replacing"), load("notified"), load("ended")];
  if (player && "key" in player) {
    const isNotified = !!notified?.on && player.key.endsWith(notified.keyEnd);
    return { ...player, status: replacing === player.key ? "replacing" : "player", notified: isNotified };
  }
  if (replacing) return { status: "replacing", key: replacing, cookieAt: 0 };
  if (ended) return ended === "deleted" ? { status: ended } : { status: ended, refusedKey: load("refusedKey") };
  return player ?? { status: load("cookieless") ? "none" : "unknown" };
}

/** Says whether the old entry can go. */
function fold(key: StorageKey): boolean {
  const [kind, id = "", color] = key.split(".");
  if (kind === "settled") {
    const seatKey = `seat.${id}.${color as "white"}` as const;
    const seat = load(seatKey);
    return !seat || seat.token !== load(`settled.${id}.${color}`) || save(seatKey, { ...seat, offered: true });
  }
  const game = load(`over.${id}`);
  const list = load("list") ?? { games: [] };
  const isListed = (side: string): boolean => list.games.some((known) => known.game.id === id && known.color === side);
  const sides = (["white", "black"] as const).filter((side) => load(`seat.${id}.${side}`) && !isListed(side));
  const added = game ? sides.map((side) => ({ game: summaryOf(game), color: side, lost: false, seenAt: 0 })) : [];
  return added.length === 0 || save("list", { ...list, games: [...list.games, ...added] });
}

export function upgradeStorage(): void {
  const keys = storedKeys();
  if (IDENTITY_KEYS.some((key) => keys.includes(key)) && save("player", oldIdentity())) {
    for (const key of IDENTITY_KEYS) save(key, undefined);
  }
  for (const key of keys) if (/^(settled|over)\./.test(key) && fold(key)) save(key, undefined);
}
