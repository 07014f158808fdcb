import { beforeEach, expect, test } from "vitest";
import { currentIdentity, nextIdentity } from "../../src/web/data/identity.ts";
import { upgradeStorage } from "../../src/web/data/upgrade.ts";
import { emptyBrowser } from "./storage-area.ts";

const STATES = {
  unknown: { status: "unknown" },
  none: { status: "none" },
  player: { status: "player", key: "A", cookieAt: 1 },
  replacing: { status: "replacing", key: "A", cookieAt: 1 },
  refused: { status: "refused", refusedKey: "A" },
  deleted: { status: "deleted" },
};

const brief = ({ status, key, refusedKey }) => [status, key ?? refusedKey].filter(Boolean).join(" ");

/** Each event, and what it makes of each state in the order above. A dot is a state that stays as it is. */
test.each([
  [{ type: "keyReceived", key: "B" }, "player B, player B, player B, player B, player B, player B"],
  [{ type: "cookieRead", key: "B" }, "player B, player B, ., ., player B, player B"],
  [{ type: "cookieRead", refused: true }, "refused, refused, ., ., ., ."],
  [{ type: "cookieRead" }, "., ., ., ., ., ."],
  [{ type: "watchedWithoutKey" }, "none, ., ., ., ., ."],
  [{ type: "cookieSet", key: "A", at: 2 }, "., ., player A, replacing A, player A, ."],
  [{ type: "channelsSeen", key: "A", notified: true }, "., ., player A, replacing A, ., ."],
  [{ type: "keyRefused", key: "A" }, "., ., refused A, ., ., ."],
  [{ type: "replacementAsked", key: "A" }, "., ., replacing A, replacing A, ., ."],
  [{ type: "replacementFailed", key: "A" }, "., ., player A, player A, ., ."],
  [{ type: "playerDeleted", key: "A" }, "., ., deleted, deleted, deleted, ."],
  [{ type: "startedAfresh" }, "., ., ., ., none, ."],
  ...["cookieSet", "channelsSeen", "keyRefused", "replacementAsked", "replacementFailed", "playerDeleted"].map(
    (type) => [{ type, key: "another tab's old key" }, "., ., ., ., ., ."],
  ),
])("%j gives %s", (event, row) => {
  const next = Object.values(STATES).map((state) => [state, nextIdentity(state, event)]);
  expect(next.map(([before, after]) => (after === before ? "." : brief(after))).join(", ")).toBe(row);
});

test("a new key forgets that the old one had notifications", () => {
  const notified = nextIdentity(STATES.player, { type: "channelsSeen", key: "A", notified: true });
  const replaced = nextIdentity(notified, { type: "keyReceived", key: "B", cookieAt: 0 });
  expect([notified.notified, replaced.notified]).toEqual([true, undefined]);
});

let browser;
beforeEach(() => {
  browser = emptyBrowser();
});

const KEPT = { key: "pk_secret", cookieAt: 5, format: 1 };

test.each([
  [{}, { status: "unknown" }],
  [{ cookieless: true }, { status: "none" }],
  [{ player: KEPT }, { status: "player", key: "pk_secret", cookieAt: 5 }],
  [
    { player: KEPT, cookieless: true, notified: { on: true, keyEnd: "secret" } },
    { status: "player", notified: true },
  ],
  [
    { player: KEPT, notified: { on: true, keyEnd: "former" } },
    { status: "player", notified: false },
  ],
  [
    { player: KEPT, replacing: "pk_secret" },
    { status: "replacing", key: "pk_secret" },
  ],
  [
    { ended: "refused", refusedKey: "pk_old", replacing: "pk_old" },
    { status: "replacing", key: "pk_old" },
  ],
  [
    { ended: "refused", refusedKey: "pk_old" },
    { status: "refused", refusedKey: "pk_old" },
  ],
  [{ ended: "refused" }, { status: "refused" }],
  [{ ended: "deleted", cookieless: true }, { status: "deleted" }],
])("format 2's %j opens as %j, under one key", (entries, identity) => {
  for (const [key, value] of Object.entries(entries)) browser.otherTabWrites(key, value);
  upgradeStorage();
  expect(currentIdentity()).toMatchObject(identity);
  expect(Object.keys(browser.localStorage).filter((key) => key !== "gounki.player")).toEqual([]);
});

test("a full storage keeps its old entries", () => {
  browser.otherTabWrites("ended", "deleted");
  browser.localStorage.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  upgradeStorage();
  expect([currentIdentity().status, browser.localStorage["gounki.ended"]]).toEqual(["deleted", '"deleted"']);
});
