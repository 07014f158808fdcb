import * as fc from "fast-check";
import { expect, test } from "vitest";
import { START } from "../../src/engine/index.ts";
import { replyAddress } from "../../src/server/channels/email/reply-address.ts";
import { turnSentences } from "../../src/server/channels/notifications.ts";
import { readReply } from "../../src/server/replies/read.ts";
import { situationOf } from "../../src/server/replies/situation.ts";
import { LANGUAGES, sayIn } from "../../src/text/languages.ts";
import footers from "../vectors/footers.json" with { type: "json" };

const STACKS = "8/3(rs)1(ss)2/8/8/8/8/1S5S/8 w";
const ATTRIBUTION = "On Fri, 6 Mar 2026 at 09:12, Gounki <play@example.org> wrote:";

function readWhole(text, { start = START, said = "Bet you play c7-c6", asked, learnt = [], suspected = [] } = {}) {
  const players = { white: { name: "Wanda" }, black: { name: "Basile" } };
  const game = { id: "abcd", start, moves: ["b2-b3"], players };
  const context = situationOf({ game, messages: [{ by: "white", text: said }] }, { color: "black", ply: 1 });
  return readReply({ text }, { ...context, asked }, { learnt, suspected });
}

/** The move that is played, the moves that are asked about, or the command. */
function read(text, options) {
  const { intent } = readWhole(text, options);
  return intent.move ?? intent.candidates ?? intent.type;
}

/** As the first release wrote it. */
const SENT = `Wanda played b2-b3. Your turn. Move by Friday, 6 March 2026 at 12:00 GMT+1.

Wanda says: “Bet you play c7-c6”

1  .   R   S   R   S   R   S   (RS)
   h   g   f   e   d   c   b   a

R round, S square; capitals are White’s.

Last move: b2-b3

Open your game
https://example.org/g/abcd#seat=0123456789abcdef0123456789abcdef

To move, reply to this mail with your move on a line of its own. Write the starting cell, a dash and the last cell; for a deployment, the starting cell, a star and each cell in turn.

This link plays for you, so do not forward this mail.

Stop mail for this game, or all mail
https://example.org/mail#unsubscribe=0123456789abcdef0123456789abcdef&game=abcd
`;
const wrap = (text, width) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "gm"), "$1\n");

test.each([
  ...["A7A6", "a7 - a6", "a7xa6", "a7 ➡️ a6", "1... a7-a6", "1.b2-b3 1...Sa7-a6", "*a7-a6*", "a7 to\na6", "a7-a6 :)"],
  ...[
    "My move: a7-a6",
    "Bonjour Wanda,\nJe joue a7 à a6 !\nÀ toi,\nBasile",
    "Hi, a7-a6. Thanks, Basile",
    "square a7-a6",
  ],
  ...["a7-a6\n\nBasile Martin", "a7-a6\n\nSent from my Samsung Galaxy smartphone."],
  ...["say: good luck\na7-a6", "a7-a6\nsay: not c7-c6?", "a7-a6\n-- \nBasile", "a7-a6\nBest regards,\nBob"],
  ...[30, 50, 72].map((width) => `a7-a6\n\n${wrap(`${ATTRIBUTION}\n${SENT}`, width)}`),
  `a7-a6\n\nEl vie, 6 mar 2026 a las 9:12, Gounki (<play@example.org>) escribió:\n${SENT}`,
  `a7-a6\n\n2026年3月6日(金) 9:12 Gounki <play@example.org>:\n${SENT}`,
  `Van: Gounki <play@example.org>\nVerzonden: vrijdag 6 maart\nAan: a5e7-b2@example.org\n\n${SENT}\na7-a6`,
  "> Wanda says: “Bet you play\nc7-c6”\n\na7-a6",
  ...["Hallo Wanda,\nich ziehe von a7 nach a6.\nViele Grüße\nBasile", "Hola, muevo de a7 a a6. Un saludo, Basile"],
])("%j is played", (text) => expect(read(text)).toBe("a7-a6"));

test.each(LANGUAGES)("in %s, each word that a mail teaches does what it says", (lang) => {
  const taught = (key) =>
    Array.from(sayIn(lang)(key, { move: "a7-a6" }).matchAll(/[‘«„]\s?(.+?)\s?[’»“]/g), ([, words]) => words);
  const [say, resign] = taught("replies.commands");
  expect(readWhole(`${say} Hm\n${resign}`)).toEqual({ intent: { type: "resign" }, message: "Hm" });
  expect(taught("replies.answerOffer").map((word) => read(word))).toEqual(["accept", "decline"]);
  expect(read(taught("replies.askHelp")[0])).toBe("help");
  expect(read(taught("replies.sayYes")[0], { asked: "a7-a6" })).toBe("a7-a6");
  expect(read(`Hm, hm.\n${taught("replies.sureWay")[0]}`)).toBe("a7-a6");
});

test.each(LANGUAGES)("in %s, an unmarked quote of the deadline is not the sender's", (lang) => {
  const game = { status: "playing", turn: "black", deadline: "2026-09-30T12:00:00Z" };
  const quoted = turnSentences(game, "black", { lang, timeZone: "Europe/Madrid" });
  expect([quoted.length, read(`a7-a6\n\n${ATTRIBUTION}\n${quoted.join(" ")}`)]).toEqual([2, "a7-a6"]);
});

test.each([
  ...[
    "a7-a6 ?",
    "a7-a6...",
    "a7-a6 🤔",
    "Not\na7-a6",
    "Hi, not a7-a6",
    "Ra7-a6",
    "a7-a6\nno thanks",
    "a7-a6\nCheers,\nJust Kidding",
  ],
  ...["a7-a6\n-- \nBasile\nPS: forget it", "a7-a6\nSent from my phone by mistake", "a7-a6\nBasile\nforget that"],
  ...["say: I was sure that you expected me to try\na7-a6", `a7-a6\n${ATTRIBUTION}\n${SENT}\nForget it`],
  `a7-a6\nForget it ${ATTRIBUTION}`,
  ...["a7-a6\nb2-b3", "a7-a6\nBasile\nScratch That"],
  "a7-a6\nNote: forget it\nFrom: Gounki <play@example.org>",
])("%j is asked about", (text) => expect(read(text)).toEqual(["a7-a6"]));

test.each([
  ["d7-d6", "d7-d6"],
  ["d7 d6 c5", "d7*d6,c5"],
  ["d7*d6,\nc5", "d7*d6,c5"],
  ["f7-f6-f5", ["f7*f6,f5", "f7-f5"]],
  ["d7*d6", expect.arrayContaining(["d7*d6,c5"])],
  ["deploy d7 to d6", expect.arrayContaining(["d7*d6,c5"])],
  ["Sd7-d6", ["d7-d6"]],
  ["d7-d6,", ["d7-d6"]],
  ["d7-d6\n-- \nc5", expect.arrayContaining(["d7-d6"])],
])("with stacks, %j reads as %j", (text, reading) => expect(read(text, { start: STACKS })).toEqual(reading));

test.each([
  ["J’abandonne.", "", "resign"],
  ["Should I resign?", "", "help"],
  [`${ATTRIBUTION}\nresign`, "You should resign", []],
  [`${ATTRIBUTION}\nI play c7-c6`, "I play c7-c6", []],
  ["c7-c6\n\nWanda says: “c7-c6”", "c7-c6", "c7-c6"],
  ["Wanda says: “x”\nc7-c6\n-- ”", "x” c7-c6 -- ", "nothing"],
  ["a7-a6\nforget that one", "forget that one", ["a7-a6"]],
])("%j after the message %j reads as %j", (text, said, reading) => expect(read(text, { said })).toEqual(reading));

// These replies were written for this project, and their readings are model-labelled.
test.each([
  ...["I’ll go with a7-a6.", "« a7-a6 »", "Hi Mum,\na7-a6", "Hola Wanda,\na7-a6\nUn saludo,\nBasile"],
  "Hallo Wanda,\n\nich spiele a7-a6\n\nViele Grüße\nBasile",
  ...[
    "Inviato da iPhone",
    "Отправлено с iPhone",
    "Sent from Mail<https://example.org/mail> for Windows",
    "-- \nSent from my Android device with K-9 Mail. Please excuse my brevity.",
  ].map((signature) => `a7-a6\n\n${signature}`),
])("the plain reply %j is played", (text) => expect(read(text)).toBe("a7-a6"));

test.each([
  ["a7-a6\n-- \nDoch lieber morgen", ["a7-a6"]],
  ["a7-a6\n-- \nBasile\nOr rather c7-c6", ["a7-a6", "c7-c6"]],
  ["a7-a6\nCheers,\nStill Deciding", ["a7-a6"]],
  ["a7-a6\n\nBasile\nChanged My Mind", ["a7-a6"]],
  ["a7-a6\n\nBasile\nHead of Sales, Hold It", ["a7-a6"]],
  ["Hello Suppose\na7-a6", ["a7-a6"]],
  ["resign\n-- \nlet me sleep on it", []],
  ...["a6 from a7", "7a-6a", "\u04307-\u04306"].map((text) => [text, ["a7-a6"]]),
])("%j only offers %j", (text, candidates) => expect(read(text)).toEqual(candidates));

const FOOTERS = [
  ...Object.values(footers),
  "René\nProfesseur de FLE (A1-C2)\nBâtiment B2 - C14",
  "-- \nBasile Martin | Senior Engineer | Acme\n12 rue des Lilas, 75011 Paris\nhttps://example.org",
  "-- \nCheers, Basile\n“A stack is three pieces that agree.” Aunt Odile",
  `Do you need to print this? ${"It is not for you if it is not yours. ".repeat(9)}`,
];

/** Asks about a move above `first`, and reads a "yes" above `second`. */
function answer(first, second = first, yes = "Yes") {
  const { intent, suspected } = readWhole(`Hm, a7-a6\nWhat a game\n\n${first}`);
  expect(intent.candidates[0]).toBe("a7-a6");
  return readWhole(`${yes}\n\n${second}`, { asked: "a7-a6", suspected });
}

test.each(FOOTERS)("a footer costs one question, and is then set aside: %j", (footer) => {
  expect(read(`a7-a6\n\n${footer}`)).toEqual(["a7-a6"]);
  const { intent, learnt } = answer(footer);
  expect(intent.move).toBe("a7-a6");
  const known = { learnt: [learnt] };
  expect(read(`Hi Wanda,\ne7-e6\n\n${footer}`, known)).toBe("e7-e6");
  expect(read(`e7-e6\n${ATTRIBUTION}\n${SENT}\n${footer}`, known)).toBe("e7-e6");
  expect(read(`resign\n${footer}`, known)).toBe("resign");
  expect(read(`e7-e6\nor maybe not\n${footer}`, known)).toEqual(["e7-e6"]);
  expect(read(`e7-e6\n${footer}\nPS: forget it`, known)).toEqual(["e7-e6"]);
});

test("a footer may be wrapped anew, hold the time, and stand under another", () => {
  const [scanned, signed] = ["Scanned at 10:42 and found clean by our gateway", "Example & Partners, surveyors"];
  const first = answer(scanned, wrap(scanned.replace("42", "57"), 20)).learnt;
  const second = answer(signed).learnt;
  expect(read(`e7-e6\n${signed}\n${scanned}`, { learnt: [first, second] })).toBe("e7-e6");
  expect(readWhole(`say: hello\n\n${scanned}`, { learnt: [first] })).toEqual({
    intent: { type: "nothing" },
    message: "hello",
  });
});

test.each([
  ["other words under the yes", "Example & Partners", "No, wait", "Yes"],
  ["a no", "Example & Partners", undefined, "No"],
  ["a yes with doubts", "Example & Partners", undefined, "Yes, maybe"],
])("nothing is played or learnt from %s", (_, first, second, yes) => {
  expect(answer(first, second, yes)).toSatisfy(({ intent, learnt }) => intent.type === "unclear" && !learnt);
});

test("text that names a move lets a yes play, and is never learnt", () => {
  expect(answer("I always open with h7-h6")).toEqual({ intent: { type: "move", move: "a7-a6" } });
});

test("a signature whose words change each time does not stop a yes", () => {
  const { suspected } = readWhole("a7-a6\n-- \nNo trees were harmed. Is it 5pm yet?");
  expect(read("yes\n-- \nWhy not visit our new shop?", { asked: "a7-a6", suspected })).toBe("a7-a6");
  expect(read("yes\n-- \nWhy not visit our new shop?\nOr rather not", { asked: "a7-a6", suspected })).toEqual([
    "a7-a6",
  ]);
});

test("a notice that comes only with the yes does not stop it", () => {
  const { suspected } = readWhole("maybe a7-a6");
  expect(read(`Yes\n\n${footers.disclaimer}`, { asked: "a7-a6", suspected })).toBe("a7-a6");
  expect(read(`Yes\n\n${footers.office}`, { asked: "a7-a6", suspected })).toBe("a7-a6");
});

test.each([
  ["a7-a6", false],
  ["Hi Wanda,\nI play a7-a6\nBest regards,\nBasile\n\nSent from my iPhone", false],
  ["a7-a6\nsay: good luck", false],
  ["a7-a6, good luck!", true],
  ["What a game that was\nplay: a7-a6", true],
  ["a7-a6. How was your trip?", true],
])("%j has words that are not passed on: %s", (text, has) => expect(!!readWhole(text).hasOtherWords).toBe(has));

test.each(["help", "Help!", "Aide\n\nExample & Partners", "How does a round move?", "Hi,\nwhat can I do now?"])(
  "%j asks for help",
  (text) => expect(read(text)).toBe("help"),
);

const QUESTION = "A line of its own that reads ‘play: a7-a6’ always plays, whatever else your mail holds.";

test.each([
  ["Not e7-e6? No.\nplay: c7-c6\nOr h7-h6, who knows", "c7-c6"],
  ["JOUER\u00a0: c7 en c6, merci\nBât. B2 - C14", "c7-c6"],
  [`${"Blah\n".repeat(80)}Play:c7-c6`, "c7-c6"],
  ["say: I was sure that you would expect me to try something else now\nplay: c7-c6", "c7-c6"],
  ["play: c7-c6\nplay: e7-e6", ["c7-c6", "e7-e6"]],
  ["play: c7-c6?", ["c7-c6"]],
  ["play: c7-c5\ne7-e6", []],
  ["Thinking\n> play: c7-c6", []],
  [`Thinking\n${ATTRIBUTION}\n${QUESTION.replace("‘", "\n").replace("’", "\n")}`, []],
  [`Thinking\n${ATTRIBUTION}\nplay: h7-h6`, []],
])("%j reads as %j, by its line `play:`", (text, reading) => {
  expect(read(text, { said: "Go on and play: h7-h6 now", asked: "a7-a6" })).toEqual(reading);
});

test("unknown words in a signature stop a move, with or without capitals", () => {
  const word = fc.stringMatching(/^[A-Za-z][a-z]{2,7}[qjz]$/);
  const above = fc.constantFrom("-- ", "-- \nBasile", "Basile", "Cheers,", "Basile Martin\nHead of Sales");
  const property = fc.property(above, fc.array(word, { minLength: 2, maxLength: 5 }), (above, words) => {
    expect(read(`a7-a6\n${above}\n${words.join(" ")}`)).toEqual(["a7-a6"]);
  });
  return fc.assert(property, { seed: 1997, numRuns: 300 });
});

test("a move inside other prose is never played unasked", () => {
  const word = fc.oneof(
    fc.constantFrom(..."not never would was is bad if you think why after je ne pas mais ? Maybe".split(" ")),
    fc.stringMatching(/^[a-zé]{2,8}[qjz]$/),
  );
  const plain = fc.constantFrom("Hi", "I play", "thanks", "Basile", "my move is", "Cheers,", ".");
  const prose = fc.tuple(word, fc.array(fc.oneof(word, plain), { maxLength: 6 }));
  const gaps = fc.array(fc.constantFrom(" ", "\n", "\n\n", ", ", ". "), { minLength: 8, maxLength: 8 });
  const move = fc.constantFrom("a7-a6", "A7 to A6", "b7→c6", "resign");
  const property = fc.property(prose, move, fc.nat(7), gaps, fc.boolean(), ([first, more], move, at, gaps, quotes) => {
    const words = [first, ...more].toSpliced(at, 0, move);
    const text = words.map((word, index) => word + gaps[index]).join("");
    expect(read(quotes ? `${text}\n${ATTRIBUTION}\n${SENT}` : text)).toSatisfy(
      (reading) => reading === "help" || Array.isArray(reading),
    );
  });
  return fc.assert(property, { seed: 1997, numRuns: 1000 });
});

// Anything worse than linear would outlast the test.
test.each(["a7 ", "a7-a6\n", " ", "\n", "1 . ", "Wanda says ", "on 1\n", "a: b\n", "say: x\n", "@", "Open the\n"])(
  "512 KB of %j plays nothing",
  (unit) => expect(read(`Hm\n${unit.repeat((512 * 1024) / unit.length)}`)).toBeInstanceOf(Array),
);

test("a reply address fits in 64 characters", async () => {
  const turn = { id: "a".repeat(16), color: "black", ply: 1000, takebacks: 10, topic: "ozzz" };
  expect((await replyAddress(`${"p".repeat(16)}@example.org`, "token", turn)).indexOf("@")).toBeLessThanOrEqual(64);
});
