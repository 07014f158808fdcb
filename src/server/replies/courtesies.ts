// Greetings, sign-offs and the sender's name. Whatever is not recognised here stays, and keeps a move from being
// played until it has been learnt as a footer.
import type { Situation } from "./situation.ts";
import { anyOf, replyWords, simplify, WORD_END, WORD_START, wordsOf } from "./words.ts";

/** No line of a plain reply is longer. */
export const LONGEST_LINE = 200;

/** It stands for the line `-- `, and keeps a cell below that from passing for a step of the move above. */
export const SIGNATURE_MARK = "¶";

// People also greet in languages that the site does not speak.
const HELLO = `${anyOf("hello")}|ciao|ola|hoi|hej`;
const ANYONE = replyWords("afterHello");
const GOODBYE = `${anyOf("goodbye")}|a presto|(?:cordiali )?saluti|grazie|abracos?|obrigad[oa]|groet(?:en|jes)|met vriendelijke groet`;
const DEVICE =
  "(?:iphone|ipad|android|ios|(?:smart|cell |mobile )?phone|mobile|telephone|portable|tablet(?:te)?|appareil|device|" +
  "samsung|galaxy|huawei|xiaomi|pixel|xperia|blackberry|outlook|windows|mac|yahoo|gmail|proton|aol|gmx|k-9|mail|courrier|" +
  "thunderbird|orange|app|secure|email|for|pour|fur|on|sur|my|mon|ma|meinem|mi|meu|mijn|with|avec|courriel|the|l'application|1[01])";
const BREVITY = "(?:please excuse my brevity|veuillez excuser ma brievete)";
const SENT_FROM = new RegExp(
  "(?:sent (?:from|with|via|using)|get|envoye (?:de|depuis|avec|a partir de)|obtenir|telecharge[rz]|" +
    "provenance ?:|von|gesendet von|enviado (?:desde|do)|inviato da|verstuurd vanaf|отправлено с)" +
    String.raw`(?:[ <>]{1,4}${DEVICE}\b){1,7}(?: gesendet|\. ${BREVITY})?[ .<>()[\]]*$|^${DEVICE}から送信$`,
);
const SMILE = "[:;]-?[)d]|[🙂😊😀😃😄😁😉👍]|\\ufe0f";
const GREETING = new RegExp(`^(?:${HELLO})(?![\\p{L}\\d'])`, "u");
const SIGN_OFF = new RegExp(`(?:(?<![\\p{L}\\d'])(?:${GOODBYE})|${SMILE})[ ,.!]*$`, "u");
const ENDS_A_CLAUSE = /(?:^|[\d.,!;:)-]|\p{Extended_Pictographic})$/u;

/** A second guard, for words that have the shape of a name. It only ever stops a move. */
const SECOND_THOUGHT = new RegExp(WORD_START + anyOf("doubt") + WORD_END);
const YES = new RegExp(`^${anyOf("yes")}$`);

export const hasSecondThought = (text: string): boolean => text.includes("?") || SECOND_THOUGHT.test(simplify(text));

const CAPITALISED = /^\p{Lu}[\p{Ll}'’.-]*(?:\p{Lu}[\p{Ll}.]*)?$/u;

/** A name that we know, or whose first word we know. `anyName` also takes one capitalised word. */
function isName(text: string, names: readonly string[], anyName = false): boolean {
  const bare = text.replace(/^[-–—~ ]+|[ ,.!]+$/g, "");
  const words = wordsOf(bare);
  if (words.length === 0 || hasSecondThought(bare) || /\b[a-h][1-8]\b/i.test(bare)) return false;
  if (names.includes(bare)) return true;
  if (/[^\p{L}\d '’.-]/u.test(bare)) return false;
  const known = names.flatMap(wordsOf);
  const isKnown = (word: string): boolean => known.some((name) => word === name || word === name[0]);
  const parts = bare.split(" ");
  const looksLikeName = parts.length <= 3 && parts.every((part) => CAPITALISED.test(part));
  return words.every(isKnown) || (looksLikeName && ((anyName && parts.length === 1) || known.includes(words[0]!)));
}

export function withoutGreeting([first = "", ...others]: string[], { opponentName }: Situation): string[] {
  const hello = GREETING.exec(simplify(first))?.[0] ?? "";
  const after = first.slice(hello.length);
  const [addressed = "", name = ""] = /^,? ?([^,!.:]*)(?:[,!.:]+|$)/.exec(after) ?? [];
  const names = [opponentName, "Gounki", ...(hello ? ANYONE : [])];
  const anyName = !opponentName && !!hello && after.startsWith(" ");
  const isAddressed = (hello || addressed.endsWith(",")) && isName(name, names, anyName);
  const rest = isAddressed ? after.slice(addressed.length) : hello ? after.replace(/^[ ,!.:]+/, "") : first;
  return [rest.trim(), ...others].filter(Boolean);
}

/** The line without the sign-offs that end it. */
function withoutSignOff(line: string): string {
  const found = SIGN_OFF.exec(simplify(line)) ?? SENT_FROM.exec(simplify(line));
  if (!found) return line;
  const before = line.slice(0, found.index).trimEnd();
  const isApart = ENDS_A_CLAUSE.test(before) || YES.test(simplify(before));
  return isApart ? withoutSignOff(before) : line;
}

/** The line without a name that follows its last sentence. */
function withoutName(line: string, names: readonly string[]): string {
  for (const { index } of line.matchAll(/ /g)) {
    const before = line.slice(0, index);
    const isApart = /[\d.,!-]$/.test(before) || SIGN_OFF.test(simplify(before));
    if (isApart && isName(line.slice(index + 1), names)) return before;
  }
  return line;
}

const OFFICE = new RegExp(`(?:^|, )${anyOf("office")} [a-h]\\d[a-h\\d -]*$`);

/** "Basile, room C7-C6" names a move, so it could never be learnt as a footer. */
function withoutOffice(line: string, { ownNames }: Situation): string {
  const before = line.slice(0, OFFICE.exec(simplify(line))?.index);
  return !before || isName(before, ownNames) ? before : line;
}

/** "Sent from my phone". */
export const namesDevice = (line: string): boolean => SENT_FROM.exec(simplify(line))?.index === 0;

/** The words of a reply that its writer may have meant for the opponent: all but a letter's opening and its close. */
export function personalWords(all: string[], situation: Situation): string[] {
  const lines = withoutGreeting(all, situation);
  const end = lines.findIndex((line, index) => index > 0 && (line === SIGNATURE_MARK || line.endsWith(",")));
  const names = situation.ownNames.flatMap(wordsOf);
  return lines
    .slice(0, end < 0 ? undefined : end)
    .flatMap((line) => (line.length <= LONGEST_LINE && namesDevice(line) ? [] : wordsOf(line)))
    .filter((word) => !names.includes(word));
}

/** What a reply says between its greeting and its sign-off, on one line. */
export function withoutCourtesies(all: string[], situation: Situation): string {
  const lines = withoutGreeting(all, situation)
    .map((line, index) => (index > 0 ? withoutOffice(line, situation) : line))
    .filter((line) => line && !namesDevice(line));
  const above = lines.at(-2) ?? "";
  const afterSignOff = lines.length > 2 && above.endsWith(",") && !withoutSignOff(above);
  if (lines.length > 1 && isName(lines.at(-1)!, situation.ownNames, afterSignOff)) lines.pop();
  const names = [...situation.ownNames, situation.opponentName];
  while (lines.length > 0) {
    const last = lines.pop()!;
    const kept = withoutSignOff(
      withoutName(last, SIGN_OFF.test(simplify(last.split(/[ ,]/)[0]!)) ? names : situation.ownNames),
    );
    if (kept && kept !== SIGNATURE_MARK) return [...lines, kept].join(" ");
  }
  return "";
}
