import { describe, expect, test } from "vitest";
import { longGame } from "../../bench/long-game.ts";
import { START } from "../../src/engine/index.ts";
import { DAY } from "../../src/game/limits.ts";
import { pair, rematchOf } from "../../src/game/seats.ts";
import { SHORT_GAME } from "../support/client.ts";
import games from "../vectors/games.json" with { type: "json" };
import { table } from "./table.ts";

describe("moves", () => {
  test("every game of the vectors ends as the engine says", () => {
    for (const { start = START, moves, winner, reason, position } of games) {
      expect(table({ start }).play(...moves).game).toMatchObject({ result: { winner, reason }, position });
    }
  });

  test("a game is drawn at 1,000 plies", () => {
    expect(table().play(...longGame()).game.result).toEqual({ winner: null, reason: "length" });
  });

  test("a takeback forgets the repetitions that it undoes, and keeps the others", () => {
    const shuffle = ["h5-g5", "a8-b8", "g5-h5", "b8-a8"];
    const it = table({ start: "s7/8/8/7S/8/8/8/8 w" }).play(...shuffle);
    it.do("black", "offer", { kind: "takeback" }).answer("white", "accept").play("b8-a8", "h5-g5", "a8-b8", "g5-h5");
    expect(it.game.result).toBeNull();
    expect(it.play("b8-a8").game.result.reason).toBe("repetition");
  });

  test("a repeat changes nothing, however it is spelt, even after the end", () => {
    const it = table().play(...SHORT_GAME);
    const before = it.match;
    it.do("white", "move", { move: "B8 out", ply: 12, takebacks: 0 }).do("white", "move", {
      move: "b1c2",
      ply: 0,
      takebacks: 0,
    });
    expect(it.match).toEqual(before);
    expect(() => it.do("black", "move", { move: "b8-OUT", ply: 12, takebacks: 0 })).toThrow("game_over");
  });

  test("a late request cannot undo a takeback", () => {
    const it = table().play("b2-b3").do("white", "offer", { kind: "takeback" }).answer("black", "accept");
    expect(() => it.do("white", "move", { move: "b2-b3", ply: 0, takebacks: 0 })).toThrow("stale");
  });

  test("a message sent again under the same key is sent once", () => {
    const it = table();
    for (const idempotencyKey of ["a", "b", "a", undefined, undefined])
      it.do("white", "message", { text: "hi", idempotencyKey });
    expect(it.match.seats.white.messages).toBe(4);
  });

  test("messages are limited, and stay private", () => {
    const it = table();
    const { version } = it.game;
    for (let count = 0; count < 100; count++) it.do("white", "message", { text: "hi" });
    expect(it.game.version).toBe(version);
    expect(() => it.do("white", "message", { text: "One more" })).toThrow("message_limit");
    it.do("white", "move", { move: "b2-b3", ...it.seen(), message: "One more" });
    expect(it.events.at(-1)).toMatchObject({ type: "game.moved", move: "b2-b3" });
    expect(it.events.at(-1).message).toBeUndefined();
  });
});

describe("offers", () => {
  test("only the other side answers, and only the maker withdraws", () => {
    const it = table().do("white", "offer", { kind: "draw" });
    expect(() => it.answer("white", "accept")).toThrow("offer_gone");
    expect(() => it.answer("black", "withdraw")).toThrow("offer_gone");
    expect(it.answer("black", "accept").game.result).toEqual({ winner: null, reason: "agreement" });
  });

  test("an offer lapses with a move, and its id answers no later one", () => {
    const it = table().do("black", "offer", { kind: "draw" });
    const { id } = it.game.offer;
    expect(it.play("b2-b3").game.offer).toBeNull();
    it.do("black", "offer", { kind: "draw" });
    expect(() => it.do("white", "answer", { offer: id, answer: "accept" })).toThrow("offer_gone");
  });

  test("a draw offer outlives its maker's move and a conditional reply, but not a move by hand", () => {
    const it = table().lines("black", "b2-b3 a7-a6").do("white", "offer", { kind: "draw" }).play("b2-b3");
    expect(it.game).toMatchObject({ ply: 2, offer: { by: "white" }, lastOffer: null });
    expect(it.play("b3-b4").game.offer).toMatchObject({ by: "white" });
    expect(it.play("a6-a5").game).toMatchObject({ offer: null, lastOffer: { by: "white", outcome: "lapsed", ply: 4 } });
  });

  test("a draw can be offered with a move, which is played even when the offer cannot be made", () => {
    const it = table();
    const offered = SHORT_GAME.slice(0, 12).map(
      (move) => !!it.do(it.game.turn, "move", { move, ...it.seen(), offerDraw: true }).game.offer,
    );
    expect(offered).toEqual([...Array(10).fill(true), false, false]);
  });

  test.each([
    ["draw", "black", "accept", "accepted", 2],
    ["draw", "black", "decline", "declined", 2],
    ["draw", "white", "withdraw", "withdrawn", 2],
    ["takeback", "black", "accept", "accepted", 0],
  ])("the game says what became of a %s that %s chose to %s", (kind, color, answer, outcome, ply) => {
    const it = table().play("b2-b3", "a7-a6").do("white", "offer", { kind }).answer(color, answer);
    expect(it.game.lastOffer).toMatchObject({ kind, by: "white", outcome, ply });
  });

  test("nobody can pester: once a turn, five times a game", () => {
    const it = table();
    for (const move of SHORT_GAME.slice(0, 5)) {
      it.do("white", "offer", { kind: "draw" }).answer("black", "decline");
      expect(() => it.do("white", "offer", { kind: "draw" })).toThrow("offer_limit");
      it.play(move);
    }
    expect(() => it.do("white", "offer", { kind: "draw" })).toThrow("offer_limit");
  });

  test("crossing draw offers agree, and crossing takebacks do not", () => {
    const cross = (kind) =>
      table().play("b2-b3", "a7-a6").do("white", "offer", { kind }).do("black", "offer", { kind });
    expect(cross("draw").game.result.reason).toBe("agreement");
    expect(() => cross("takeback")).toThrow("offer_pending");
  });

  test.each([
    ["white", "black", []],
    ["black", "white", ["b2-b3"]],
  ])("a takeback goes to before %s's last move", (asker, other, moves) => {
    const it = table().play("b2-b3", "a7-a6").do(asker, "offer", { kind: "takeback" }).answer(other, "accept");
    expect(it.game).toMatchObject({ moves, turn: asker, takebacks: 1 });
    expect(() => it.do(asker, "offer", { kind: "takeback" })).toThrow("nothing_to_take_back");
  });

  test("a game can be aborted until both have moved", () => {
    expect(table().play("b2-b3").do("white", "abort").game).toMatchObject({
      result: { reason: "aborted" },
      listed: false,
    });
    expect(() => table().play("b2-b3", "a7-a6").do("white", "abort")).toThrow("abort_too_late");
  });

  test("a rematch swaps the colours and keeps the terms", () => {
    const it = table({ clock: { perMove: 60 } });
    expect(() => it.do("white", "offer", { kind: "rematch" })).toThrow("not_finished");
    it.do("white", "abort").do("white", "offer", { kind: "rematch" }).answer("black", "accept");
    expect(pair(rematchOf(it.match), 5).match).toMatchObject({
      seats: { white: { name: "René", token: "b2" }, black: { name: "Zoé", token: "w2" } },
      clock: { perMove: 60 },
      listed: true,
      previous: "game",
      timer: { from: 5 },
    });
  });
});

describe("conditional moves", () => {
  test("the branch that the game takes is played, and a divergence clears the rest", () => {
    const it = table().lines("black", "b2-b3 a7-a6 b3-b4 a6-a5", "d2-d3 c7-c6");
    expect(it.play("b2-b3").game.moves).toEqual(["b2-b3", "a7-a6"]);
    expect(it.match.seats.black.lines).toEqual([["b3-b4", "a6-a5"]]);
    expect(it.play("d2-d3").game.turn).toBe("black");
    expect(it.match.seats.black.lines).toEqual([]);
  });

  test("two players' lines answer each other, each move with its own event", () => {
    const it = table().lines("black", "b2-b3 a7-a6 b3-b4 a6-a5").lines("white", "b2-b3 a7-a6 b3-b4");
    expect(it.game.ply).toBe(0);
    expect(
      it
        .play("b2-b3")
        .events.slice(1)
        .map(({ game, conditional }) => [game.ply, conditional]),
    ).toEqual([
      [1, false],
      [2, true],
      [3, true],
      [4, true],
    ]);
  });

  test("a takeback clears them", () => {
    const it = table().play("b2-b3").lines("white", "a7-a6 b3-b4");
    expect(it.do("white", "offer", { kind: "takeback" }).answer("black", "accept").match.seats.white.lines).toEqual([]);
  });

  test.each([
    [["b2-b3 a7-a6", "b2b3 c7-c6"], "lines_conflict"],
    [["b2-b3"], "bad_line"],
    [["b2-b3 a7-a6 b3-b4"], "bad_line"],
    [["b2-b3 a7-a5"], "illegal_move"],
  ])("%j is refused", (lines, code) => {
    expect(() => table().lines("black", ...lines)).toThrow(code);
  });
});

describe("invites", () => {
  test("one expires after 30 days", () => {
    const it = table({ joined: false });
    expect([it.wait(30 * DAY - 1), it.wait(1)]).toEqual([[], ["game.finished"]]);
    expect(() => it.join()).toThrow("invite_expired");
  });

  test("a join's key works for a day", () => {
    const request = { key: "k", request: "r" };
    const it = table({ joined: false }).join("invite", request);
    expect(it.join("invite", request).events).toHaveLength(1);
    expect(() => it.join("invite", { key: "k", request: "other" })).toThrow("key_reused");
    it.wait(DAY);
    expect(() => it.join("invite", request)).toThrow("seat_taken");
  });

  test("a game won before anyone joined is not listed", () => {
    const it = table({ start: "S7/8/8/8/8/8/8/7s w", joined: false }).play("a8-OUT");
    expect(it.game).toMatchObject({ status: "finished", listed: false });
  });
});
