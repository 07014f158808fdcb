import { namesDevice, SIGNATURE_MARK } from "./courtesies.ts";
import { ERASED, eraseOurWords } from "./our-words.ts";
import type { Situation } from "./situation.ts";
import { anyOf, lettersOf, simplify } from "./words.ts";

// What a mail program writes above a quote, in any language. These functions take simplified lines.

const MOVE = /(?<![a-z\d(])[a-h][1-8]\W{0,4}[a-h][1-8](?![a-z\d])/;
const SENDER = /"?gounki"?\s*(?:[<[(][^@]{0,90}@[^\s>\])]+\s*[>\])]*)?|\S+@\S+/;
const ADDRESSES = /\S+@\S+/g;
const DATE = /\d[:h.]\d\d|\d{4}|\d\/\d/;
const WROTE = /wrote|writes|ecrit|schrieb|escribio|scritto|schreef|escreveu|skrev|napisa|quoting/;
const OPENER = /^[-_ ]*(?:(?:on|le|am|el|il|op|em|den|dne|w dniu|in a message|quoting) |"?gounki|\d{1,4}[./-]\d)/;
const OPENER_WITHIN = /(?<=\S ?)(?:on|le|am|el|op|il|em) (?:[a-z]{2,10}[.,]{0,2} ){0,2}\d/;
const LONGEST = 300;
const LONGEST_HEADING = 5;

const countWords = (text: string): number => text.match(/\p{L}{2,}/gu)?.length ?? 0;

/** "On Monday, Gounki wrote:", with room for no sentence of the sender's own. */
function isAttribution(text: string): boolean {
  if (text.length > LONGEST || text.includes("?")) return false;
  const sender = SENDER.exec(text);
  if (!sender) return /^(?:on|le) [^!]{0,50}(?:wrote|a ecrit) ?:$/.test(text) && !MOVE.test(text);
  const before = text.slice(0, sender.index);
  const after = text.slice(sender.index + sender[0].length).replace(ADDRESSES, "");
  const dated = DATE.test(before + after);
  const ends = /(?::|--)$/.test(text) || WROTE.test(after);
  return (
    !MOVE.test(before + after) &&
    (WROTE.test(text) || dated || sender[0].includes("@")) &&
    (ends || (dated && sender[0].includes("@"))) &&
    countWords(before.split(/\d/)[0]!) <= 3 &&
    countWords(before) <= 9 &&
    countWords(after) <= (DATE.test(after) ? 7 : 4)
  );
}

/** How many lines from `index` are an attribution, which may be wrapped. */
function attributionLength(lines: readonly string[], index: number): number {
  let text = lines[index]!;
  let length = isAttribution(text) ? 1 : 0;
  if (!OPENER.test(text) && !(DATE.test(text) && text.includes("gounki"))) return length;
  for (let count = 2; count <= LONGEST_HEADING && !(length && /(?::|--)$/.test(text)); count++) {
    const line = lines[index + count - 1];
    if (!line || /^(?:on|le|am) /.test(line)) break;
    text += ` ${line}`;
    if (/(?::|--)$/.test(line) && isAttribution(text)) length = count;
  }
  return length;
}

const FIELD = new RegExp(String.raw`^\*?(?!(?:${anyOf("say", "play")}|ps|nb|edit) ?:)\p{L}[\p{L} -]{0,16}:`, "u");
const FROM_US = /^[^:]+:[* ]*(?:"?gounki"? ?(?:$|[<[(])|<?[\w.+-]+@\S+$)/;
/** The fields that some programs put above From. */
const MAY_LEAD = /^\*?(?:subject|sujet|objet|betreff|date|datum|sent|gesendet|envoye|to|a) ?:/;
const RULE = /^(?:-{2,}|_{4,}) ?\p{L}[\p{L}' -]{5,35}(?:-{2,}|_{4,})$/u;
const ORIGINAL = /origin|ursprung|oorspronk|forward|transf|reply|messag|mensa/;
const MOST_FIELDS = 8;

/** How many lines from `index` copy our mail's From, Date and Subject. */
function headerLength(lines: readonly string[], index: number): number {
  const isField = (line = ""): boolean =>
    line.length < LONGEST && FIELD.test(line) && !MOVE.test(line.replace(ADDRESSES, ""));
  if (!isField(lines[index]) || !(FROM_US.test(lines[index]!) || MAY_LEAD.test(lines[index]!))) return 0;
  let length = 0;
  while (length < MOST_FIELDS && isField(lines[index + length])) length++;
  return lines.slice(index, index + length).some((line) => FROM_US.test(line)) ? length : 0;
}

/** How many lines from `index` announce a quote; none if that line does not. */
function headingLength(lines: readonly string[], index: number): number {
  const line = lines[index]!;
  if (RULE.test(line) && ORIGINAL.test(line)) return 1;
  return headerLength(lines, index) || attributionLength(lines, index);
}

/** Where an attribution starts that shares its line with the sender's words. */
function attributionWithin(line: string): number | undefined {
  const start = line.length > LONGEST || OPENER.test(line) ? undefined : OPENER_WITHIN.exec(line)?.index;
  return start && isAttribution(line.slice(start)) ? start : undefined;
}

export interface OwnWords {
  /** What the sender typed, without the quote and messages. */
  lines: string[];
  /** The lines that began with `say:`. */
  message: string | undefined;
  /** Whether a line may after all be the end of a message, the sender's or the opponent's. */
  uncertain: boolean;
  /** The first line is the sender's own, whatever may be true of the others. */
  isFirstCertain: boolean;
  /** What follows `play:` on each line that begins so. */
  played: string[];
}

const SAY = new RegExp(`^${anyOf("say")} ?:`);
const PLAY = new RegExp(`^${anyOf("play")} ?: ?`);
const MARKED = /^[>|]/;
const SIGNATURE = /^--$/;
/** A rule, or what wrapping left of our punctuation. */
const FILLER = /^[-_=*.,:"”»<>[\]() ]*$/;
/** Mail programs wrap at about 72 columns, and some phones at 40. */
const WRAPPED = 66;
const PERHAPS_WRAPPED = 36;
const STARTS_WITH_CELL = /^[rs]?[a-h][1-8]/;
/** No plain reply is longer. */
const MOST_LINES = 60;

const tidy = (line: string): string => line.replace(/[\s\u200b-\u200f\u2060]+/g, " ").trim();

/** How many lines a message takes, and whether the line below it could belong to it too. */
function messageAt(lines: readonly string[], index: number): { length: number; uncertain: boolean } {
  for (let length = 1; ; length++) {
    const last = lines[index + length - 1]!;
    const next = lines[index + length];
    if (
      !next ||
      [MARKED, SAY, PLAY, SIGNATURE].some((start) => start.test(next)) ||
      headingLength(lines, index + length)
    ) {
      return { length, uncertain: false };
    }
    const width = last.length + 1 + next.split(" ", 1)[0]!.length;
    const mayBeMove = STARTS_WITH_CELL.test(next) && next.length < 16;
    if (width < WRAPPED || mayBeMove) return { length, uncertain: width >= PERHAPS_WRAPPED && !/[.!?]$/.test(last) };
  }
}

const JOINED_RULE = /(?<!-)-{4,12} ?\p{L}[\p{L}' ]{5,35}-{4,12}(?=\p{L}{2,8} ?:)/u;
const ENDS_A_REPLY = new RegExp(
  `(?:[a-h][1-8]\\+?|(?:^|\\W)${anyOf("out", "yes", "afterYes", "goodbye", "help", "resign", "accept", "decline")})[.!]*$`,
);

/** Some apps lose the line breaks before their signature and around their quote's heading: "a7-a6Sent from my phone". */
function withLineBreaks(text: string): string {
  return text.replace(JOINED_RULE, "\n$&\n").replace(/\S[^\n]{0,300}/, (line) => {
    const joint = [...line.matchAll(/(?<=[\p{L}\d.!?+])\p{Lu}\p{Ll}/gu)].find(({ index }) => {
      const before = simplify(line.slice(0, index));
      return namesDevice(line.slice(index)) || (!SAY.test(before) && ENDS_A_REPLY.test(before));
    });
    return joint ? `${line.slice(0, joint.index)}\n${line.slice(joint.index)}` : line;
  });
}

/** A line without our words, and without the marks that ended them. */
const withoutOurs = (line: string): string =>
  tidy(line.replace(new RegExp(`${ERASED}+(?: ?[.?!:+’“”»)]){0,6}`, "g"), " "));

export function ownWords(reply: string, situation: Situation): OwnWords {
  const text = withLineBreaks(reply.replace(/\r\n?/g, "\n").replaceAll(ERASED, "\ufffd").normalize());
  const { rest, quoted } = eraseOurWords(text, situation);
  const written = text.split("\n").map(tidy);
  const simple = simplify(written.join("\n")).split("\n");
  const unquoted = rest.split("\n");
  const trimmedMessages = situation.opponentMessages.filter((message) => !quoted.has(message)).map(lettersOf);
  const theirMessages = situation.opponentMessages.map(lettersOf);
  const lines: string[] = [];
  const played: string[] = [];
  const said: string[] = [];
  let uncertain = false;
  let isFirstCertain = false;
  let inUnmarkedQuote = false;

  for (let index = 0; index < written.length; index++) {
    const line = simple[index]!;
    if (!line) continue;
    const isOurs = unquoted[index]!.includes(ERASED);
    const left = isOurs ? withoutOurs(unquoted[index]!) : written[index]!;
    const within = attributionWithin(line);
    const heading = MARKED.test(line) || within ? 0 : headingLength(simple, index);
    if (MARKED.test(line) || heading || (isOurs && !/[\p{L}\p{N}]/u.test(left))) {
      inUnmarkedQuote = !MARKED.test(line);
      index += Math.max(heading - 1, 0);
    } else if (SAY.test(line) && SAY.test(simplify(left))) {
      const message = messageAt(simple, index);
      const whole = written.slice(index, index + message.length).join(" ");
      said.push(whole.slice(SAY.exec(line)![0].length).trim());
      uncertain ||= message.uncertain;
      index += message.length - 1;
    } else if (SIGNATURE.test(line)) lines.push(...(lines.length > 0 ? [SIGNATURE_MARK] : []));
    else if (FILLER.test(line)) continue;
    else {
      const letters = inUnmarkedQuote && lines.length < MOST_LINES ? lettersOf(left) : "";
      uncertain ||= !!letters && trimmedMessages.some((message) => message.includes(letters));
      const own = within ? written[index]!.slice(0, within).trim() : left;
      if (lines.push(own) === 1) isFirstCertain = !uncertain && !isOurs;
      // Wrapping can bring any words of the opponent's to the start of a line.
      const order = !isOurs && PLAY.exec(line)?.[0];
      if (order && !theirMessages.some((message) => message.includes(lettersOf(own))))
        played.push(own.slice(order.length));
    }
  }
  return {
    lines: lines.slice(0, MOST_LINES),
    message: said.join("\n").trim() || undefined,
    uncertain: uncertain || lines.length > MOST_LINES,
    isFirstCertain,
    played: played.slice(0, MOST_LINES),
  };
}
