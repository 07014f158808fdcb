// Folds what earlier releases kept under keys of their own into the keys of today. Every page does it as it starts,
// since a tab of an earlier release may still be open and writing.
import type { Color } from "../../engine/index.ts";
import { playerKey } from "./identity.ts";
import { load, save, storedKeys } from "./storage.ts";
import type { Identity, KeptLines, StorageKey } from "./stored-shapes.ts";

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

/** Whether a seat was added to a player's list, and is now on a page of it that this browser does not keep. */
function isFarDownTheList(id: string, color: Color): boolean {
  const [seat, list] = [load(`seat.${id}.${color}`)!, load("list")];
  const wasOffered = seat.offered || seat.token === load(`settled.${id}.${color}`);
  const isKnown = list?.gone?.includes(id) || !!load(`over.${id}`) || list?.games.some(({ game }) => game.id === id);
  return wasOffered && !!list?.next && list.key === playerKey() && !isKnown;
}

/** Every seat had its token here. Each becomes a pass, which goes once the player's list shows the seat. */
function foldSeat(id: string, color: Color): boolean {
  const seat = load(`seat.${id}.${color}`);
  if (!seat || isFarDownTheList(id, color)) return true;
  const { token } = seat;
  const lines: (KeptLines & { tokenEnd?: string }) | undefined = load(`explored.${id}.${color}`);
  if (!token.endsWith(lines?.tokenEnd ?? "")) save(`explored.${id}.${color}`, undefined);
  // The first release kept a message's text only with its unsent move.
  const { message, messageId } = load(`unsent.${id}`) ?? {};
  if (message && !messageId && !load(`draft.${id}.${color}`)) {
    save(`draft.${id}.${color}`, { text: message, id: crypto.randomUUID(), after: 0 });
  }
  const known = load("list")?.games.find((listed) => listed.game.id === id && listed.color === color);
  return save(`pass.${id}.${color}`, { token, status: "free", openedAt: known?.seenAt ?? 0 });
}

/** The old list also had the games that were no player's, which their passes now stand for. */
function foldList(): boolean {
  const { games = [], gone: _, ...list } = load("list") ?? {};
  const listed = games.flatMap(({ listed, ...known }) => (listed ? known : []));
  return !("key" in list) || save("games", { ...list, games: listed });
}

export function upgradeStorage(): void {
  const keys = storedKeys();
  if (IDENTITY_KEYS.some((key) => keys.includes(key)) && save("player", oldIdentity())) {
    for (const key of IDENTITY_KEYS) save(key, undefined);
  }
  for (const key of keys) {
    const [kind, id = "", color] = key.split(".");
    if (kind === "seat" && foldSeat(id, color as Color)) save(key, undefined);
  }
  if (keys.includes("list") && foldList()) save("list", undefined);
  for (const key of keys) if (/^(settled|over|followed)\./.test(key)) save(key, undefined);
}
