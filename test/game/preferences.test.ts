import { expect, test } from "vitest";
import { HOUR } from "../../src/game/limits.ts";
import { asHeard, whatToSend } from "../../src/server/channels/preferences.ts";

const NOW = Date.parse("2030-01-01T00:00:00Z");
const game = {
  id: "g",
  players: { white: { name: "Zoé" }, black: { name: "Insult" } },
  status: "playing",
  turn: "white",
  moves: ["b2-b3", "a7-a6"],
  takebacks: 0,
  deadline: new Date(NOW + 30 * HOUR).toISOString(),
  pausedUntil: { white: null },
  offer: { id: "draw-1" },
};
const offer = { type: "game.offer", by: "black", offer: game.offer };
const EVENTS = {
  move: { type: "game.moved", by: "black", message: "hello" },
  ownMove: { type: "game.moved", by: "white" },
  message: { type: "game.message", by: "black", message: "hello" },
  offer: { ...offer, action: "offered" },
  declined: { ...offer, action: "declined" },
  half: { type: "game.reminder", to: "white", reminder: "half" },
  final: { type: "game.reminder", to: "white", reminder: "final" },
  theirReminder: { type: "game.reminder", to: "black", reminder: "half" },
  finished: { type: "game.finished" },
  test: { type: "game.test" },
};
const NOTIFICATIONS = {
  ...Object.fromEntries(
    Object.entries(EVENTS).map(([name, event]) => [name, { kind: "event", color: "white", event: { ...event, game } }]),
  ),
  closing: { kind: "closing" },
  quietClosing: { kind: "closing", onlyForPrograms: true },
};
const movedOn = { ...game, moves: [...game.moves, "b3-b4"], offer: null };

test.each([
  [{ hears: "everything" }, game, "move ownMove message offer declined half final finished test closing quietClosing"],
  [{ hears: "everything" }, movedOn, "move ownMove message offer declined finished test closing quietClosing"],
  [{ hears: "news" }, game, "move message offer half final finished test closing"],
  [{ hears: "news" }, movedOn, "message finished test closing"],
  [{ hears: "news" }, { ...game, pausedUntil: { white: "later" } }, "move message offer finished test closing"],
  [{ hears: "news", silencedGames: ["g"] }, game, "test closing"],
  [{ hears: "turns" }, game, "move offer half final finished test closing"],
  [{ hears: "reminders" }, game, "half final test closing"],
  [{ hears: "digest", digestDue: NOW + 8 * HOUR }, game, "final test closing"],
  [{ hears: "digest", digestDue: NOW + 25 * HOUR }, game, "move final test closing"],
  [{ hears: "nothing" }, game, ""],
])("%j is sent the right notifications (%#)", (preferences, now, expected) => {
  expect(
    Object.keys(NOTIFICATIONS)
      .filter((name) => whatToSend(NOTIFICATIONS[name], preferences, now))
      .join(" "),
  ).toBe(expected);
});

test("a muted opponent's move goes without its message or their new name, and a lone message not at all", () => {
  const heard = (name, avoidance?) => asHeard(NOTIFICATIONS[name], avoidance)?.event;
  expect(heard("move")).toMatchObject({ message: "hello", game: { players: game.players } });
  expect(heard("move", { mutedAs: "Sam" })).toMatchObject({
    message: undefined,
    game: { players: { white: { name: "Zoé" }, black: { name: "Sam" } } },
  });
  expect([heard("message", { mutedAs: "" }), heard("message", { blocked: true }).message]).toEqual([
    undefined,
    "hello",
  ]);
});
