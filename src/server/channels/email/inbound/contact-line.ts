import { simplify } from "./letters.ts";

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
export function isContactLine(line: string, isName: (text: string) => boolean): boolean {
  const parts = line.split(/ ?[|,·•] ?| [-–—] /).filter(Boolean);
  const belongs = (part: string): boolean =>
    isName(part) || (part.split(" ").every(fits) && (hasDetail(part) || !part.includes(" ")));
  return !/[!?]/.test(line) && hasDetail(line) && parts.every(belongs);
}
