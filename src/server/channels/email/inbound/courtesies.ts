import { isContactLine } from "./contact-line.ts";
import type { Context } from "./context.ts";
import { simplify, wordsOf } from "./letters.ts";

// Greetings, sign-offs and signatures. Whatever is not recognised here stays, and keeps a move from being played.

/** No line of a plain reply is longer. */
export const LONGEST_LINE = 200;

const HELLO =
  "hi|hello|hey|hiya|dear|good (?:morning|afternoon|evening)|morning|bonjour|bonsoir|salut|coucou|cher|chere|" +
  "hallo|liebe|lieber|hola|ciao|ola|hoi|hej";
const ANYONE = ["there", "again", "all", "mum", "mom", "dad", "maman", "papa"];
const GOODBYE = [
  "(?:(?:best|kind|warm|kindest) )?regards|best wishes|all the best|best|cheers|(?:yours )?sincerely|yours|love",
  "(?:many )?thanks|thank you|thx|bye|see you(?: soon)?|talk soon|take care|good luck|have fun|please",
  "have a (?:good|nice) (?:day|evening|weekend)|your (?:turn|move|go)|over to you|good game|gg|well played",
  "(?:bien )?(?:cordialement|amicalement)|cdlt|amities|bien a (?:toi|vous)|merci(?: beaucoup)?|(?:grosses )?bises|bisous",
  "a (?:bientot|plus|demain)|a\\+|bonne (?:journee|soiree|chance|nuit)|bon week-?end|a (?:toi|vous)(?: de jouer)?",
  "salut|ciao|bien joue|s'il (?:te|vous) plait|stp|svp",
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
    "provenance ?:|von|gesendet von|enviado (?:desde|do)|inviato da|verstuurd vanaf|[Оо]тправлено с)" +
    String.raw`(?:[ <>]{1,4}${DEVICE}\b){1,7}(?: gesendet|\. ${BREVITY})?[ .<>()[\]]*$|^${DEVICE}から送信$`,
);
const SMILE = "[:;]-?[)d]|[🙂😊😀😃😄😁😉👍]|\\ufe0f";
const GREETING = new RegExp(`^(?:${HELLO})(?![\\p{L}\\d'])`, "u");
const SIGN_OFF = new RegExp(`(?:(?<![\\p{L}\\d'])(?:${GOODBYE})|${SMILE})[ ,.!]*$`, "u");
const ENDS_A_CLAUSE = /(?:^|[\d.,!;:)-]|\p{Extended_Pictographic})$/u;

/** A second guard, for words that have the shape of a name or a job. It only ever stops a move. */
const SECOND_THOUGHT =
  /\b(?:no|not|nope|never|don'?t|wait|actually|oops|sorry|ignore|forget|scratch|disregard|cancel|oublie[sz]?|kidding|joke|joking|maybe|perhaps|if|unless|wrong|mistake|instead|tomorrow|later|draft|test|non|pas|si|sauf|attend[sz]?|annule[rz]?|erreur|blague|finalement|en fait|peut-etre|demain)\b/;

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

const isDetails = (line: string, { ownNames }: Context): boolean =>
  !hasSecondThought(line) && isContactLine(line, (part) => isName(part, ownNames));

function withoutGreeting([first = "", ...others]: string[], { opponentName }: Context): string[] {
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
  const isApart = ENDS_A_CLAUSE.test(before) || /^(?:yes|oui)$/i.test(before);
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
export const isSignatureLine = (line: string, context: Context): boolean =>
  line.length <= LONGEST_LINE &&
  (isName(line, context.ownNames) ||
    isDetails(line, context) ||
    MOTTO.test(line) ||
    !withoutSignOff(withoutName(line, context.ownNames)));

/** What a reply says between its greeting and its sign-off, on one line, and the signature that was set aside. */
export function withoutCourtesies(all: string[], context: Context): { body: string; signature: string } {
  const lines = withoutGreeting(all, context).filter((line) => SENT_FROM.exec(simplify(line))?.index !== 0);
  const signedAt = lines.findIndex((line, index) => {
    const above = lines[index - 1] ?? "";
    const afterSignOff = index > 1 && above.endsWith(",") && !withoutSignOff(above);
    const isSigned = index > 0 && isName(line, context.ownNames, afterSignOff);
    return isSigned && lines.slice(index + 1).every((below) => isDetails(below, context));
  });
  const signature = signedAt < 0 ? [] : lines.splice(signedAt);
  const names = [...context.ownNames, context.opponentName];
  while (lines.length > 0) {
    const last = lines.pop()!;
    const kept = withoutSignOff(
      withoutName(last, SIGN_OFF.test(simplify(last.split(/[ ,]/)[0]!)) ? names : context.ownNames),
    );
    if (kept) return { body: [...lines, kept].join(" "), signature: signature.join(" ") };
  }
  return { body: "", signature: signature.join(" ") };
}
