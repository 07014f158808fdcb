// The parts that mails are made of, each as text and as HTML.

import { html } from "hono/html";
import { PICTURE_WIDTH } from "../../../picture/size.ts";
import type { Say } from "../../../text/say.ts";

export interface Letter {
  subject: string;
  text: string;
  html: string;
}

export type Block = readonly [text: string, markup: ReturnType<typeof html>];

// Text has no colour of its own, so that it follows the reader's light or dark theme.
const BODY =
  "margin:0 auto;padding:4px 16px;max-width:400px;font:16px/1.45 system-ui,sans-serif;overflow-wrap:anywhere";
const SMALL = "font-size:14px";
const BUTTON =
  "display:block;padding:12px 16px;border-radius:8px;text-align:center;font-weight:600;text-decoration:none";
const FILLED = `${BUTTON};background:#2f6650;color:#fff`;
const OUTLINED = `${BUTTON};border:1px solid #888;color:inherit`;

/** Plain text has no headings, so there it runs on into the sentence that follows it, if one is given. */
export const heading = (text: string, next = ""): Block => [
  `${text}${/[?!]$/.test(text) ? "" : "."} ${next}`.trim(),
  html`<h1 style="margin:16px 0 8px;font-size:22px;line-height:1.25">${text}</h1>${next && paragraph(next)[1]}`,
];

export const subheading = (text: string): Block => [
  text,
  html`<h2 style="margin:20px 0 8px;font-size:17px">${text}</h2>`,
];

export const paragraph = (text: string): Block => [text, html`<p style="margin:12px 0">${text}</p>`];

export const warning = (text: string): Block => [
  text,
  html`<p style="margin:12px 0;padding-left:12px;border-left:6px solid #c81e1e;font-weight:600">${text}</p>`,
];

export const small = (text: string): Block => [text, html`<p style="margin:10px 0;${SMALL}">${text}</p>`];

/** What the opponent wrote. It is no `blockquote`, which mail programs fold away. */
export const quotation = (text: string): Block => [
  text,
  html`<p style="margin:12px 0;padding-left:12px;border-left:3px solid #888">${text}</p>`,
];

/** A line must not break at a move's hyphen. */
const unbroken = (text: string): unknown[] =>
  text
    .split(/(\S+-\S+)/)
    .map((part, index) => (index % 2 ? html`<span style="white-space:nowrap">${part}</span>` : part));

export const list = (items: string[]): Block => [
  items.map((item) => `- ${item}`).join("\n"),
  html`<ul style="margin:8px 0;padding-left:20px">${items.map((item) => html`<li style="margin:4px 0">${unbroken(item)}</li>`)}</ul>`,
];

const linkIn = (style: string, label: string, url: string): Block => [
  `${label}\n${url}`,
  html`<p style="margin:12px 0"><a href="${url}" style="${style}">${label}</a></p>`,
];

export const button = (label: string, url: string): Block => linkIn(FILLED, label, url);

export const otherButton = (label: string, url: string): Block => linkIn(OUTLINED, label, url);

export const link = (label: string, url: string): Block => linkIn(SMALL, label, url);

export const rule: Block = ["", html`<hr style="margin:16px 0;border:0;border-top:1px solid #888">`];

/** It has no height, so that it takes no room while pictures are off. The text part has the `diagram` instead. */
export const picture = (source: string, description: string, diagram: string): Block => [
  diagram,
  html`<p style="margin:16px 0 8px"><img src="${source}" width="${Math.min(PICTURE_WIDTH, 400)}" alt="${description}" style="display:block;max-width:100%;border-radius:6px;${SMALL}"></p>`,
];

/** One game of a list: a small board beside a link and a few lines. */
export const row = (source: string, label: string, url: string, lines: string[]): Block => [
  [label, ...lines, url].join("\n"),
  html`<table role="presentation" width="100%" style="border-collapse:collapse;border-top:1px solid #888;font:inherit;color:inherit"><tr>
<td width="112" valign="top" style="padding:12px 12px 12px 0"><a href="${url}" aria-hidden="true" tabindex="-1"><img src="${source}" width="112" alt="" style="display:block;border-radius:4px"></a></td>
<td valign="top" style="padding:12px 0"><a href="${url}" style="font-weight:600">${label}</a>${lines.map((line) => html`<div style="margin-top:4px;${SMALL}">${line}</div>`)}</td>
</tr></table>`,
];

export function compose(say: Say, subject: string, parts: (Block | false | undefined | "")[]): Letter {
  // Gmail folds away the end of a mail if the thread has had it before, so no two mails end alike.
  const number = String(crypto.getRandomValues(new Uint32Array(1))[0]! % 1e6).padStart(6, "0");
  const reference = say("mail.reference", { number });
  const ending: Block = [reference, html`<p style="margin:12px 0;font-size:12px">${reference}</p>`];
  const blocks = [...parts.filter((part) => !!part), ending];
  const body = blocks.map(([, markup]) => markup);
  return {
    // A name must not pass for an encoded word.
    subject: subject.replaceAll("=?", "= ?"),
    text: `${blocks.flatMap(([text]) => text || []).join("\n\n")}\n`,
    html: String(
      html`<!doctype html><html lang="${say.lang}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><meta name="color-scheme" content="light dark"></head><body style="margin:0"><div style="${BODY}">${body}</div></body></html>`,
    ),
  };
}
