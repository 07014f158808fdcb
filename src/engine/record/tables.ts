import { fold, matchAt } from "../notation.ts";
import { scoreAt, verdictAt } from "./endings.ts";
import { MOVE_LIKE } from "./read.ts";
import { escapeComment } from "./write.ts";

/** MediaWiki's frame, or a comment (which is left alone), or a line without one. */
const WIKI_PART = /^\{\|[^}\n]*$|\{[^}]*|^[^\n{]+$/gm;
/** Where no wiki table ends, `{|` begins a comment like any other. */
const PART = /\{[^}]*|^[^\n{]+$/gm;
const WIKI_END = /^ *\|\}/m;
const RULE = /^(?:\{\|.*|\|\}\s*|\|-.*|\|[-|:+\s]*|[-:+ ]+\|[-|:+ ]*|! .*)$/;
const FIRST_ROW = /\n(?:[-|:+ ]*\n){0,2}[| ]*1\.? *[\t|]/y;
const NOTES_HEADING = /^(note|comment|remar|annot|time|temps)/;
const RECORD_TEXT = /^(?:\d+\.*$|(?:\d+[. ]+)?[a-h] ?\d|[(;$!?=±∓∞+-])/;

const cellsOf = (line: string): string[] =>
  line
    .replace(/^ *[|!]+/, "")
    .split(/\t|\|\|?|!!(?= )(?<= !!)/)
    .map((cell) => cell.trim());

/** Rewrites the rows of a table from a wiki or a spreadsheet as moves, with their notes as comments, line for line. */
export function flattenTables(text: string): string {
  let headings: string[] = [];

  function flattenCell(cell: string, column: number): string {
    const folded = fold(cell);
    if (/^-*$/.test(folded)) return "";
    if ((scoreAt(folded, 0) ?? verdictAt(folded, 0))?.length === folded.length) return cell;
    const isNote = NOTES_HEADING.test(headings[column] ?? "") || (column > 2 && !RECORD_TEXT.test(folded));
    return isNote ? `{${escapeComment(cell)}}` : cell;
  }

  const isWiki = WIKI_END.test(text);
  return text.replace(isWiki ? WIKI_PART : PART, (line, offset: number) => {
    const isFrame = isWiki && line.startsWith("{|") && text[offset + line.length] !== "}";
    if (line.startsWith("{") && !isFrame) return line;
    // Most lines are no part of any table.
    if (!/[\t|!]/.test(line)) return line;
    const cells = cellsOf(line);
    if (cells.length > 1 && /^\d+[.…]*$/.test(cells[0]!)) return cells.map(flattenCell).join(" ");
    const hasMoves = MOVE_LIKE.test(fold(line).replace(/\s+/g, " "));
    if (hasMoves || /^\s*[[;]/.test(line)) return line;
    if (cells.filter(Boolean).length > 1 && matchAt(FIRST_ROW, text, offset + line.length)) {
      headings = cells.map(fold);
      return "";
    }
    return RULE.test(line) ? "" : line;
  });
}
