import { formatPosition, opponent, positionAfter } from "../../engine/index.ts";
import { matchAt } from "../../engine/notation.ts";
import { nameOf, titleOf } from "../../text/game.ts";
import { catalogsFor, inEnglish, LANGUAGES, sayIn } from "../../text/languages.ts";
import { describeMove, describeThreats, exampleMove, movesByPiece, RULES_IN_SHORT } from "../../text/move.ts";
import type { Key } from "../../text/say.ts";
import { BASE_LANGUAGE, withoutPlural } from "../../text/say.ts";
import type { Situation } from "./situation.ts";
import { LETTER, lettersOf, simplify, wordsOf } from "./words.ts";

/** Something that our mail may have said. A trimmed quote still counts from `least` letters. */
interface Sentence {
  letters: string;
  least: number;
  message?: string;
}

/** A shorter sentence might be the sender's, unless it starts a line or follows another of ours. */
const DISTINCTIVE = 20;
const LONGEST_GAP = 40;

/** The keys of all that a mail about a game may say, but for its quotes. */
const OUR_KEYS = [...new Set(Object.keys(catalogsFor(BASE_LANGUAGE)[0]!.sentences).map(withoutPlural))].filter((key) =>
  /^(mail|replies|offered|notices|help|mailInvite)\.(?!quote$)|^game\.(yourTurn|theirTurn|waitingFor|lastMove)$/.test(
    key,
  ),
) as Key[];

const SPEAKERS = LANGUAGES.map(sayIn);

/** A sentence that is given no facts shows "…" in their place. */
const hasFacts = (key: Key): boolean => inEnglish(key).includes("…");

/** These are looked up by their first word. */
function sentencesFor(situation: Situation): Map<string, Sentence[]> {
  const sentences = new Map<string, Sentence[]>();
  function add(text: string, least = Infinity, message?: string): void {
    const words = wordsOf(text);
    const letters = words.join("");
    const alike = sentences.get(words[0]!) ?? [];
    alike.push({ letters, least: Math.min(least, letters.length), message });
    sentences.set(words[0]!, alike);
  }
  add("a b c d e f g h");
  add("h g f e d c b a");
  for (const say of SPEAKERS) {
    const name = nameOf(say, situation.game, opponent(situation.color), say("game.opponent"));
    const { game, color, position, legalMoves, before, lastMove = "", asked } = situation;
    const facts = {
      name,
      move: lastMove,
      title: titleOf(say, game),
      id: game.id.slice(0, 4),
      color: say(`sides.${color}`),
    };
    for (const key of OUR_KEYS) add(say(key, facts), hasFacts(key) ? Infinity : DISTINCTIVE);
    for (const rule of RULES_IN_SHORT) add(say(`rules.${rule}`), DISTINCTIVE);
    if (lastMove) add(describeMove(say, name, before, lastMove));
    for (const threat of describeThreats(say, positionAfter(formatPosition(position), asked ? [asked] : [])))
      add(threat);
    for (const line of movesByPiece(say, position, legalMoves)) add(line);
    add(say("replies.example", { move: exampleMove(legalMoves) ?? "" }));
    for (const move of legalMoves) add(say("replies.openWith", { move }));
    for (const move of asked ? [asked] : []) {
      for (const key of ["replies.didYouMean", "replies.pictured", "replies.sureWay"] as const) add(say(key, { move }));
    }
    const frame = lettersOf(say("notices.quote", { name, text: "" })).length;
    for (const text of situation.opponentMessages) add(say("notices.quote", { name, text }), frame + 1, text);
  }
  return sentences;
}

/** A pattern for how these sentences begin, in any language, up to their first fact. */
const startOf = (...keys: Key[]): string =>
  SPEAKERS.flatMap((say) => keys.map((key) => wordsOf(say(key).split("…")[0]!).join("[-\\s'>]{1,6}")))
    .filter(Boolean)
    .join("|");

/** The parts of our mail whose words we cannot know in advance. */
const SHAPES = [
  // A link, which may be broken over lines.
  /https?:\/\/(?:[^\s<>]{50,400}(?:\n[> ]{0,6}(?=\S{0,99}\d)[\w=&#%/]{8,99}(?!\S)){1,3}|[^\s<>]{1,400})/y,
  // A row of the diagram, and the position that stands for the picture.
  /[1-8](?:\s{1,9}(?:\.|\(?[rs]{1,3}\)?)){8}/y,
  /(?:image:\s)?(?:[rs1-8()]{1,40}\/){7}[rs1-8()]{1,40}\s[wb]/y,
  new RegExp(String.raw`(?:${startOf("notices.deadline")})\s(?:[^.]|(?<=\d)\.){8,60}\d\d:\d\d[^.]{0,16}\.`, "y"),
  new RegExp(String.raw`(?:${startOf("mail.reference")})\s\d{6}`, "y"),
  // What stands for a picture, as Gmail quotes it.
  /(?<=\[)image: /y,
];

/** Why a reply was refused, to the end of that paragraph. */
const REFUSAL = new RegExp(
  String.raw`(?:${startOf("replies.notPlayed", "replies.notDone", "replies.notSaid")})(?:\.|\n\s{0,6})(?:[^\n]|\n(?! *\n)){0,400}?(?=\n *\n|\n(?:${startOf("game.yourTurn", "mail.open")}))`,
  "y",
);

const IS_LETTER = new RegExp(LETTER);

/** Where a sentence that starts at `start` ends, or the last whole line of it, if it was trimmed. */
function follow(text: string, start: number, { letters, least }: Sentence): { end: number; whole: boolean } {
  let end = start;
  let gap = 0;
  let matched = 0;
  for (let at = start; at <= text.length && gap < LONGEST_GAP; at++) {
    const char = text[at] ?? "\n";
    if (char === letters[matched]) {
      gap = 0;
      if (++matched === letters.length) return { end: at + 1, whole: true };
    } else if (IS_LETTER.test(char)) break;
    else {
      gap++;
      if (char === "\n" && matched >= least) end = at;
    }
  }
  return { end, whole: false };
}

export const ERASED = "\0";

/**
 * Finds our own mail in a reply by what it says, whatever marks and line breaks it has been given, and puts
 * `ERASED` in place of each character. `quoted` are the opponent's messages that were found whole.
 */
export function eraseOurWords(reply: string, situation: Situation): { rest: string; quoted: Set<string> } {
  const sentences = sentencesFor(situation);
  const text = simplify(reply);
  const word = new RegExp(`${LETTER}+`, "g");
  const quoted = new Set<string>();
  let rest = "";
  let previousEnd = 0;
  let inMarkedLine = false;
  for (let found = word.exec(text); found; found = word.exec(text)) {
    const start = found.index;
    const gap = text.slice(previousEnd, start);
    const startsLine = previousEnd === 0 || gap.includes("\n");
    if (startsLine) inMarkedLine = gap.slice(gap.lastIndexOf("\n") + 1).includes(">");
    const expected = startsLine || previousEnd === rest.length;
    let end = start;
    // Below a marked line, an unmarked one is the sender's.
    for (const shape of expected && !inMarkedLine ? [...SHAPES, REFUSAL] : SHAPES) {
      end = Math.max(end, start + (matchAt(shape, text, start)?.[0].length ?? 0));
    }
    for (const sentence of sentences.get(found[0]) ?? []) {
      if (!expected && sentence.letters.length < DISTINCTIVE && !sentence.message) continue;
      const reach = follow(text, start, sentence);
      if (reach.whole && sentence.message) quoted.add(sentence.message);
      end = Math.max(end, reach.end);
    }
    if (end > start) {
      rest += reply.slice(rest.length, start) + text.slice(start, end).replace(/[^\n]/g, ERASED);
      word.lastIndex = end;
    }
    previousEnd = word.lastIndex;
  }
  return { rest: rest + reply.slice(rest.length), quoted };
}
