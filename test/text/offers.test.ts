import { expect, test } from "vitest";
import { describeOfferNews } from "../../src/text/game.ts";
import { inEnglish } from "../../src/text/languages.ts";

const OVER = { winner: "white", reason: "resignation" };

test.each([
  ["draw", "declined", "white", 6, null, "Your draw offer was declined."],
  ["draw", "declined", "black", 6, null, "You declined the draw offer."],
  ["draw", "withdrawn", "white", 6, null, "Your draw offer was withdrawn."],
  ["draw", "withdrawn", "black", 6, null, "Your opponent’s draw offer was withdrawn."],
  ["draw", "lapsed", "white", 9, null, "Your draw offer lapsed when a move was played."],
  ["draw", "lapsed", "white", 10, null, undefined],
  ["draw", "lapsed", "white", 6, OVER, undefined],
  ["takeback", "accepted", "white", 6, null, "Your takeback request was accepted."],
  ["takeback", "accepted", "black", 6, null, "You accepted the takeback request."],
  ["rematch", "declined", "white", 6, OVER, "Your rematch offer was declined."],
])("White's %s, %s at ply 6, as told to %s at ply %i", (kind, outcome, color, ply, result, line) => {
  const lastOffer = { id: "offer", kind, by: "white", outcome, ply: 6 };
  expect(describeOfferNews(inEnglish, { lastOffer, ply, result }, color)).toEqual(line ? [line] : []);
});
