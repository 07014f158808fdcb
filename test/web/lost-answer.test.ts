import { expect, test } from "vitest";
import { playerShows, seatShows } from "../../src/web/client/lost-answer.ts";

const state = ({ game = {}, seat = {}, token = "old" } = {}) => ({
  me: { color: "white", token },
  game: {
    moves: [],
    takebacks: 0,
    players: { white: { name: "Zoé" } },
    pausedUntil: { white: "Monday" },
    lastOffer: { id: "1", kind: "draw", by: "white", outcome: "declined" },
    ...game,
  },
  seat: { messages: [{ by: "white", text: "ok" }], invite: { url: "first" }, webhook: {}, ...seat },
});
const resigned = (winner) => ({ game: { result: { reason: "resignation", winner } } });
const offered = (by) => ({ game: { offer: { id: "2", kind: "draw", by } } });
const ended = (outcome) => ({ game: { lastOffer: { id: "2", outcome } } });
const said = (by) => ({ seat: { messages: ["white", by].map((by) => ({ by, text: "ok" })) } });
const played = (move) => ({ game: { moves: [move] } });

test.each([
  ["POST /moves", { body: { move: "b2-b3", ply: 0, takebacks: 0 } }, played("b2-b3"), played("d2-d3")],
  ["POST /resign", {}, resigned("black"), resigned("white")],
  ["POST /abort", {}, { game: { result: { reason: "aborted" } } }, resigned("black")],
  ["POST /offers", { body: { kind: "draw" } }, offered("white"), offered("black")],
  [
    "POST /offers/{offer}/{answer}",
    { params: { offer: "2", answer: "accept" } },
    ended("accepted"),
    ended("withdrawn"),
  ],
  ["POST /messages", { body: { text: "ok" } }, said("white"), said("black")],
  ["POST /seat/token", {}, { token: "new" }, {}],
  ["POST /invite", {}, { seat: { invite: { url: "second" } } }, { seat: { invite: null } }],
  ["PUT /pause", {}, { game: { pausedUntil: { white: "Friday" } } }, { game: { pausedUntil: {} } }],
  ["DELETE /pause", {}, { game: { pausedUntil: {} } }, {}],
  ["PUT /seat/name", { body: { name: "Léa " } }, { game: { players: { white: { name: "Léa" } } } }, {}],
  ["DELETE /webhook", {}, { seat: { webhook: null } }, { seat: { email: null } }],
])("%s is known by its own effect, and by no other change", (name, request, effect, other) => {
  const sent = { route: name.replace(" ", " /api/games/{id}"), ...request };
  expect([effect, other, {}].map((now) => seatShows(sent, state(), state(now)))).toEqual([true, false, false]);
});

test("a player's new name is known, and a request that leaves no trace is never taken as done", () => {
  const renaming = { route: "PATCH /api/me", body: { name: "Léa" } };
  expect(["Léa", "Zoé"].map((name) => playerShows(renaming, { name }))).toEqual([true, false]);
  expect(playerShows({ route: "POST /api/me/email/resend" }, { name: "Léa" })).toBe(false);
});
