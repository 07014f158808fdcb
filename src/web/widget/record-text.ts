// Reads the record that is written inside the element, as a blog's editor has left it.
import { type GounkiError, parseNotation } from "../../engine/index.ts";

/** An editor turns line ends into <br>, and blank lines into paragraphs. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  const text = [...node.childNodes].map(textOf).join("");
  return node.nodeName === "BR" ? "\n" : node.nodeName === "P" ? `${text}\n\n` : text;
}

const RESULT_AT_END = /(\s\*|1-0|0-1|1\/2)\s*$/;

/**
 * The end of a paragraph also ends the element, and leaves the rest of its record in the paragraphs that follow. Those
 * that read as a part of it are taken in, and hidden.
 */
export function recordText(element: Element): string {
  let text = textOf(element);
  let longer = text;
  const parent = element.parentElement;
  const pending: HTMLElement[] = [];
  let next = text.trim() && !element.nextSibling && parent?.localName === "p" && parent.nextElementSibling;
  for (
    ;
    next instanceof HTMLParagraphElement && !next.querySelector("gounki-board") && !RESULT_AT_END.test(text);
    next = next.nextElementSibling
  ) {
    longer += `\n\n${textOf(next)}`;
    pending.push(next);
    try {
      parseNotation(longer);
      text = longer;
      for (const paragraph of pending) paragraph.hidden = true;
    } catch (error) {
      // A comment or a variation may close in a later paragraph.
      if ((error as GounkiError).code !== "unmatched") break;
    }
  }
  return text.trim();
}
