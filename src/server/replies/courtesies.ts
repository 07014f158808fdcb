import type { Situation } from "./situation.ts";
import { anyOf, replyWords, simplify, WORD_END, WORD_START, wordsOf } from "./words.ts";

// Capitals alone do not make a job or an address: "Changed My Mind" has them too. These lists only ever let a move
// through, so a word that they lack costs a question.

const JOB = [
  "head|manager|director|officer|engineer|developer|designer|analyst|consultant|assistant|associate|partner|founder",
  "president|ceo|cto|cfo|professor|lecturer|teacher|student|researcher|scientist|architect|editor|sales|phd",
  "responsable|chef|chargee?|direct(?:eur|rice)|ingenieure?|developpeu(?:r|se)|gerante?|professeure?|avocate?",
].join("|");
const PLACE = [
  "ltd|inc|llc|gmbh|sarl|sas|corp(?:oration)?|groupe?|company",
  "university|universite|institute?|school|ecole|department|departement|service",
  "room|office|floor|street|road|avenue|bureau|salle|batiment|etage|rue|boulevard|chemin|allee|cedex",
].join("|");
const DETAIL = new RegExp(String.raw`\b(?:${JOB}|${PLACE})\b|(?:\d[ .()-]{0,2}){4}|\S@\S|www\.`);
const LINK = "de|du|des|la|le|of|and|et|at|for|chez|tel|mob|mobile|phone|fax|e-?mail|web|commerciale?|technique|projet";
const SMALL_WORD = new RegExp(String.raw`^(?:(?:${LINK})\W*$|[dl]'|[a-h][1-8]|[\d+(/&:<>-])`);

const hasDetail = (text: string): boolean => DETAIL.test(simplify(text));
const fits = (word: string): boolean => /^\p{Lu}/u.test(word) || SMALL_WORD.test(simplify(word)) || hasDetail(word);

/** A job, an address or a telephone number, perhaps beside a name, a firm or a town. */
function isContactLine(line: string, isName: (text: string) => boolean): boolean {
  const parts = line.split(/ ?[|,·•] ?| [-–—] /).filter(Boolean);
  const belongs = (part: string): boolean =>
    isName(part) || (part.split(" ").every(fits) && (hasDetail(part) || !part.includes(" ")));
  return !/[!?]/.test(line) && hasDetail(line) && parts.every(belongs);
}

// Greetings, sign-offs and signatures. Whatever is not recognised here stays, and keeps a move from being played.

/** No line of a plain reply is longer. */
export const LONGEST_LINE = 200;

// People also greet in languages that the site does not speak.
const HELLO = `${anyOf("hello")}|hallo|liebe|lieber|hola|ciao|ola|hoi|hej`;
const ANYONE = replyWords("afterHello");
const GOODBYE = [
  anyOf("goodbye"),
  "(?:viele|liebe|beste|mit freundlichen) gru(?:ß|ss)en?|gru(?:ß|ss)|danke|(?:un )?(?:saludos?|abrazo)|gracias",
  "a presto|(?:cordiali )?saluti|grazie|abracos?|obrigad[oa]|groet(?:en|jes)|met vriendelijke groet",
].join("|");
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

/** A second guard, for words that have the shape of a name or a job. It only ever stops a move. */
const SECOND_THOUGHT = new RegExp(WORD_START + anyOf("doubt") + WORD_END);
const YES = new RegExp(`^${anyOf("yes")}$`);

export const hasSecondThought = (text: string): boolean => text.includes("?") || SECOND_THOUGHT.test(simplify(text));

/** A simplified line that the sender added below their signature. */
export const isAfterthought = (line: string): boolean =>
  /^(?:p\.? ?s\b|edit\b|correction\b)/.test(line) || SECOND_THOUGHT.exec(line)?.index === 0;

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

const isDetails = (line: string, { ownNames }: Situation): boolean =>
  !hasSecondThought(line) && isContactLine(line, (part) => isName(part, ownNames));

function withoutGreeting([first = "", ...others]: string[], { opponentName }: Situation): string[] {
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

/** A saying in quotation marks, and its author. */
const MOTTO = /^["“«][^"“”«»]{20,}["”»][-–—~ ]*(?:\p{Lu}[\p{L}.'-]* ?){1,3}$/u;

/** Whether a line below `-- ` is understood. People type there too, so the mark alone proves nothing. */
export const isSignatureLine = (line: string, situation: Situation): boolean =>
  line.length <= LONGEST_LINE &&
  (isName(line, situation.ownNames) ||
    isDetails(line, situation) ||
    MOTTO.test(line) ||
    !withoutSignOff(withoutName(line, situation.ownNames)));

/** What a reply says between its greeting and its sign-off, on one line, and the signature that was set aside. */
export function withoutCourtesies(all: string[], situation: Situation): { body: string; signature: string } {
  const lines = withoutGreeting(all, situation).filter((line) => SENT_FROM.exec(simplify(line))?.index !== 0);
  const signedAt = lines.findIndex((line, index) => {
    const above = lines[index - 1] ?? "";
    const afterSignOff = index > 1 && above.endsWith(",") && !withoutSignOff(above);
    const isSigned = index > 0 && isName(line, situation.ownNames, afterSignOff);
    return isSigned && lines.slice(index + 1).every((below) => isDetails(below, situation));
  });
  const signature = signedAt < 0 ? [] : lines.splice(signedAt);
  const names = [...situation.ownNames, situation.opponentName];
  while (lines.length > 0) {
    const last = lines.pop()!;
    const kept = withoutSignOff(
      withoutName(last, SIGN_OFF.test(simplify(last.split(/[ ,]/)[0]!)) ? names : situation.ownNames),
    );
    if (kept) return { body: [...lines, kept].join(" "), signature: signature.join(" ") };
  }
  return { body: "", signature: signature.join(" ") };
}
