import { expect, test } from "vitest";
import { START } from "../../src/engine/index.ts";
import { startClocks } from "../../src/game/clock.ts";
import { DAY, INVITE_LIFE } from "../../src/game/limits.ts";
import { startWithOdds } from "../../src/game/odds.ts";
import { pair, rematchOf } from "../../src/game/seats.ts";
import { Step } from "../../src/game/step.ts";
import { describeEvent } from "../../src/server/channels/notifications.ts";
import { whatToSend } from "../../src/server/channels/preferences.ts";
import { describeOfferNews, headlineOf } from "../../src/text/game.ts";
import { inEnglish } from "../../src/text/languages.ts";
import { describeTimeLeft } from "../../src/text/terms.ts";
import { table } from "./table.ts";

const QUICK = { clock: { bank: 300, increment: 3 }, quick: true };

function bothCome(it) {
  const step = new Step(it.match, it.now);
  startClocks(step);
  return it.take(step);
}

function rematch(it) {
  it.do("white", "resign").do("white", "offer", { kind: "rematch" }).answer("black", "accept");
  return it.take(pair(rematchOf(it.match, "spare"), it.now));
}

test("a quick game's clocks wait for both players, and then run with no reminder and no vacation", () => {
  const it = table(QUICK).play("b2-b3", "a7-a6");
  expect([it.wait(DAY), it.game.deadline]).toEqual([[], null]);
  expect(Date.parse(bothCome(it).game.deadline) - it.now).toBe(300_000);
  expect(it.wait(299_999)).toEqual([]);
  expect(() => it.do("white", "pause")).toThrow();
  expect(bothCome(it).wait(1)).toEqual(["game.finished"]);
});

test("a quick game whose players never meet is given up, and a rematch waits for them again", () => {
  expect(table(QUICK).wait(INVITE_LIFE)).toEqual(["game.finished"]);
  expect(rematch(bothCome(table(QUICK))).game).toMatchObject({ quick: true, deadline: null, status: "playing" });
});

test("a short clock that was not asked to be quick starts at once, and reminds", () => {
  expect(table({ clock: QUICK.clock }).wait(150_000)).toEqual(["half"]);
});

test.each([
  ["turns", ["game.joined"]],
  ["news", ["game.joined"]],
  ["everything", ["game.joined", "game.moved", "game.moved"]],
])("of a quick game, whoever hears %s is told %j", (hears, told) => {
  const { events } = table(QUICK).play("b2-b3", "a7-a6");
  const sent = events.filter((event) => whatToSend({ kind: "event", color: "white", event }, { hears }));
  expect(sent.map(({ type }) => type)).toEqual(told);
});

test.each([
  ["white", 1, START.replace("/SRSRSRSR w", "/1RSRSRSR w")],
  ["white", 4, START.replace("/SRSRSRSR w", "/2SRSR2 w")],
  ["black", 3, START.replace("rsrsrsrs/", "1srsrs2/")],
])("%s gives %i", (by, pieces, start) => {
  expect(startWithOdds({ by, pieces })).toBe(start);
});

test("a rematch keeps the odds on the same person", () => {
  const { odds, players, start } = rematch(table({ odds: { by: "white", pieces: 2 } })).game;
  expect([odds, players.black.name]).toEqual([{ by: "black", pieces: 2 }, "Zoé"]);
  expect(start).toBe(START.replace("rsrsrsrs/", "1srsrsr1/"));
});

test("an aborted game says who did not move in time, or that nobody joined", () => {
  const it = table({ clock: { perMove: 60 } }).play("b2-b3");
  it.wait(60_000);
  expect(["white", "black", undefined].map((color) => headlineOf(inEnglish, it.game, color))).toEqual([
    "Game aborted: René did not move in time",
    "Game aborted: you did not move in time",
    "Game aborted: René did not move in time",
  ]);
  const notification = describeEvent(it.events.at(-1), "white", { lang: "en", timeZone: "UTC" });
  expect(notification).toBe("Game aborted: René did not move in time. Zoé vs René.");
  const cancelled = table({ joined: false }).do("white", "cancelInvite");
  expect(headlineOf(inEnglish, cancelled.game, "white")).toBe("Game aborted: nobody joined");
});

test("the answer to an offer is still told after later offers", () => {
  const it = table().play("b2-b3").do("white", "offer", { kind: "takeback" }).answer("black", "accept");
  const news = () => describeOfferNews(inEnglish, it.game, "white");
  it.do("black", "offer", { kind: "draw" });
  expect(news()).toEqual(["Your takeback request was accepted."]);
  it.answer("black", "withdraw");
  expect(news()).toEqual(["Your takeback request was accepted.", "Your opponent’s draw offer was withdrawn."]);
  it.play("b2-b3", "a7-a6", "d2-d3", "a6-a5");
  expect(news()).toEqual([]);
});

test.each(["alone first", "with the move first"])("a message that is sent twice, %s, is told once", (order) => {
  const it = table();
  const sends = [
    () => it.do("white", "message", { text: "Hi", idempotencyKey: "id" }),
    () => it.do("white", "move", { move: "b2-b3", ...it.seen(), message: "Hi", messageId: "id" }),
  ];
  for (const send of order === "alone first" ? sends : sends.toReversed()) send();
  expect([it.events.filter(({ message }) => message).length, it.game.ply]).toEqual([1, 1]);
});

test.each([
  [600, "10:00"],
  [64.2, "1:05"],
  [0.1, "0:01"],
  [-3, "0:00"],
  [7200, "2 hr"],
])("%d seconds read %s", (seconds, face) => {
  expect(describeTimeLeft(inEnglish, seconds)).toBe(face);
});
