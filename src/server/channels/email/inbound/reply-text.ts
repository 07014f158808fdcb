import { fold } from "../../../../engine/notation.ts";
import { MAIL } from "../../../../text/notices.ts";

const ENTITIES: Record<string, string> = { gt: ">", lt: "<", times: "x", ndash: "-", mdash: "-", eacute: "é" };

const decodeEntities = (text: string): string =>
  text.replace(/&(?:#(\d{1,5})|#x([\da-f]{1,4})|(\w{1,8}));/gi, (_, decimal, hex, name) =>
    name ? (ENTITIES[name] ?? " ") : String.fromCharCode(decimal ? Number(decimal) : Number.parseInt(hex, 16)),
  );

/** HTML as the text part would have read, with `>` before quoted lines. */
export async function htmlToText(markup: string): Promise<string> {
  let text = "";
  let quoted = 0;
  let hidden = 0;
  let preformatted = 0;
  const lineBreak = (): string => (quoted > 0 ? "\n> " : "\n");
  const newLine = (): void => {
    text += lineBreak();
  };
  await new HTMLRewriter()
    .on("style, script, title", {
      element(element) {
        hidden++;
        element.onEndTag(() => void hidden--);
      },
    })
    .on("blockquote, p, div, pre, li, td, h1, h2, h3", {
      element(element) {
        const depth = Number(element.tagName === "blockquote");
        const pre = Number(element.tagName === "pre");
        quoted += depth;
        preformatted += pre;
        newLine();
        element.onEndTag(() => {
          quoted -= depth;
          preformatted -= pre;
          newLine();
        });
      },
    })
    .on("br, hr", { element: newLine })
    .onDocument({
      text(chunk) {
        if (hidden === 0) text += chunk.text.replace(/[\r\n]+/g, preformatted > 0 ? lineBreak() : " ");
      },
    })
    .transform(new Response(markup))
    .arrayBuffer();
  return decodeEntities(text);
}

const ATTRIBUTION_END = /(wrote|a écrit) ?:$/;
/** "From:" in any language, naming us, or the rule that announces a copy. */
const ORIGINAL_HEADER =
  /^(\*?\p{L}{1,12} ?:\*? "?gounki|\*?(from|de) ?:\*? .*@|-{2,} ?(original|forwarded|message|e?-?mail))/u;
const SIGNATURE = /^-- ?$/;
/** How each of our mails ends, as text and as HTML. */
const isOurLastLine = (line: string): boolean =>
  line.includes("#unsubscribe=") || MAIL.unsubscribe.some((phrase) => line.startsWith(fold(phrase)));

/** The lines that the sender typed, without quotes and signature. */
export function ownLines(text: string): string[] {
  const lines = fold(text)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);
  const lastQuoted = lines.findLastIndex(isOurLastLine);
  const own: string[] = [];
  let signing = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const attribution = ATTRIBUTION_END.test(line);
    if (line.startsWith(">")) signing = false;
    else if (ORIGINAL_HEADER.test(line) || (attribution && !lines[index + 1]?.startsWith(">"))) {
      // Outlook marks no quoted line: the quote runs to the end of our mail, or else of the reply.
      if (lastQuoted <= index) break;
      index = lastQuoted;
      signing = false;
    } else if (isOurLastLine(line)) {
      // Our mail was quoted with no sign of where it begins, so nothing above can be trusted.
      own.length = 0;
    } else if (SIGNATURE.test(line)) signing = true;
    else if (!signing && !attribution) own.push(line);
  }
  return own;
}
