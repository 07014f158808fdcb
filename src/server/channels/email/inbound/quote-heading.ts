// What a mail program writes above a quote, in any language. These functions take simplified lines.

const MOVE = /(?<![a-z\d(])[a-h][1-8]\W{0,4}[a-h][1-8](?![a-z\d])/;
const SENDER = /"?gounki"?\s*(?:[<[(][^@]{0,90}@[^\s>\])]+\s*[>\])]*)?|\S+@\S+/;
const ADDRESSES = /\S+@\S+/g;
const DATE = /\d[:h.]\d\d|\d{4}|\d\/\d/;
const WROTE = /wrote|writes|ecrit|schrieb|escribio|scritto|schreef|escreveu|skrev|napisa|quoting/;
const OPENER = /^[-_ ]*(?:(?:on|le|am|el|il|op|em|den|dne|w dniu|in a message|quoting) |"?gounki|\d{1,4}[./-]\d)/;
const OPENER_WITHIN = /(?<=\S ?)(?:on|le|am|el|op|il|em) (?:[a-z]{2,10}[.,]{0,2} ){0,2}\d/;
const LONGEST = 300;
const MOST_LINES = 5;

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
  for (let count = 2; count <= MOST_LINES && !(length && /(?::|--)$/.test(text)); count++) {
    const line = lines[index + count - 1];
    if (!line || /^(?:on|le|am) /.test(line)) break;
    text += ` ${line}`;
    if (/(?::|--)$/.test(line) && isAttribution(text)) length = count;
  }
  return length;
}

const FIELD = /^\*?(?!(?:say|dire|dis|ps|nb|edit) ?:)\p{L}[\p{L} -]{0,16}:/u;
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
export function headingLength(lines: readonly string[], index: number): number {
  const line = lines[index]!;
  if (RULE.test(line) && ORIGINAL.test(line)) return 1;
  return headerLength(lines, index) || attributionLength(lines, index);
}

/** Where an attribution starts that shares its line with the sender's words. */
export function attributionWithin(line: string): number | undefined {
  const start = line.length > LONGEST || OPENER.test(line) ? undefined : OPENER_WITHIN.exec(line)?.index;
  return start && isAttribution(line.slice(start)) ? start : undefined;
}
