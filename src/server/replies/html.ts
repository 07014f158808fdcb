import { decodeHTML } from "entities/decode";

/** The text part shows struck words like any others. */
export const mayStrike = (markup: string): boolean => /<(?:s|strike|del)[\s>]|line-through/i.test(markup);

/** The classes that a style sheet strikes through. */
const struckClasses = (markup: string): Set<string> =>
  new Set(Array.from(markup.matchAll(/\.([\w-]{1,40})\s{0,9}\{[^{}]{0,300}line-through/g), ([, name]) => name!));

const UNREAD = /^(style|script|title|s|strike|del)$/;
const BLOCK = /^(blockquote|p|div|pre|li|tr|td|h[1-6]|br|hr)$/;

/** Says whether the element has an end, which `<br>` and an SVG's `<title/>` have not. */
function atEnd(element: Element, then: () => void): boolean {
  try {
    element.onEndTag(then);
    return true;
  } catch {
    return false;
  }
}

/** HTML as the text part would have read, with `>` before quoted lines, and without what is struck or hidden. */
export async function htmlToText(markup: string): Promise<string> {
  const struck = struckClasses(markup);
  const depth = { quoted: 0, unread: 0, preformatted: 0 };
  let text = "";
  const lineBreak = (): string => (depth.quoted > 0 ? "\n> " : "\n");

  function open(element: Element): void {
    const tag = element.tagName;
    const classes = (element.getAttribute("class") ?? "").split(/\s+/);
    const unread =
      UNREAD.test(tag) ||
      /line-through|display: ?none/i.test(element.getAttribute("style") ?? "") ||
      classes.some((name) => struck.has(name));
    const isBlock = BLOCK.test(tag);
    if (!unread && !isBlock) return;
    const count = (step: number): void => {
      if (unread) depth.unread += step;
      if (tag === "blockquote") depth.quoted += step;
      if (tag === "pre") depth.preformatted += step;
    };
    const close = (): void => {
      count(-1);
      if (isBlock) text += lineBreak();
    };
    if (atEnd(element, close)) count(1);
    if (isBlock) text += lineBreak();
  }

  await new HTMLRewriter()
    .on("*", { element: open })
    .onDocument({
      text(chunk) {
        if (depth.unread === 0) text += chunk.text.replace(/[\r\n]+/g, depth.preformatted > 0 ? lineBreak() : " ");
      },
    })
    .transform(new Response(markup))
    .arrayBuffer();
  return decodeHTML(text);
}
