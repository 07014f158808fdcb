// The HTML of a page, which only names its files and says so if they do not come.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { html } from "hono/html";
import { START } from "../../src/engine/index.ts";
import { inEnglish, LANGUAGES, sayIn } from "../../src/text/languages.ts";
import { BASE_LANGUAGE, capitalise, type NameIn } from "../../src/text/say.ts";

export type Page = NameIn<"pages">;

export const PAGES = readdirSync("src/web/pages")
  .filter((name) => name.endsWith(".tsx"))
  .map((name) => basename(name, ".tsx")) as Page[];

export const htmlPathOf = (page: Page): string => `public/${page === "home" ? "index" : page}.html`;

export const integrityOf = (content: string | Uint8Array): string =>
  `sha256-${createHash("sha256").update(content).digest("base64")}`;

export const digestOf = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex").slice(0, 8);

/** The address of a file in `public`, which changes when the file does. */
export const versioned = (path: string): string => `${path}?v=${digestOf(readFileSync(`public${path}`))}`;

/** The addresses of all that a page needs before it can be drawn. */
export interface PageFiles {
  stylesheet: string;
  /** The page's own script comes first. */
  scripts: string[];
  data: string[];
  /** Its sentences, by language. */
  texts: Record<string, string>;
}

const ownNameOf = (lang: string): string =>
  capitalise(new Intl.DisplayNames(lang, { type: "language", languageDisplay: "standard" }).of(lang) ?? lang);

/** The inline script removes all but one. */
const NOTICES = LANGUAGES.map(sayIn).map(
  (say) =>
    html`<div class="column" role="alert" lang="${say.lang}"><p>${say("unloaded.page")}</p><button class="primary">${say("site.retry")}</button></div>`,
);

const NO_SCRIPT = LANGUAGES.map(sayIn).map((say) => html`<p lang="${say.lang}">${say("site.noScript")}</p>`);

/**
 * What a chat shows of the home page. The page is static, so it knows its own address only from `SITE_URL`. Without
 * that the picture's address is relative, which not every chat follows.
 */
const homePreview = (): unknown[] =>
  Object.entries({
    type: "website",
    site_name: "Gounki",
    title: "Gounki",
    description: inEnglish("site.tagline"),
    image: `${process.env.SITE_URL?.replace(/\/$/, "") ?? ""}/board.png?position=${encodeURIComponent(START)}`,
  }).map(([name, value]) => html`<meta property="og:${name}" content="${value}">\n`);

export function shell(page: Page, { stylesheet, scripts, data, texts }: PageFiles, inlineScript: string): string {
  const [script, ...imports] = scripts;
  const links = [
    `<link rel="stylesheet" href="${stylesheet}">`,
    `<script type="module" src="${script}"></script>`,
    ...imports.map((path) => `<link rel="modulepreload" href="${path}">`),
    ...data.map((path) => `<link rel="preload" as="fetch" crossorigin href="${path}">`),
    ...Object.entries(texts).map(
      ([lang, path]) =>
        html`<link hreflang="${lang}" title="${ownNameOf(lang)}" as="fetch" crossorigin href="${path}">`,
    ),
  ].join("\n");
  return `<!doctype html>
<html lang="${BASE_LANGUAGE}" data-build="${digestOf(links)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="${inEnglish("site.tagline")}">
<title>${inEnglish(`pages.${page}`)} · Gounki</title>
${page === "home" ? homePreview().join("") : ""}<link rel="icon" href="/icon.svg">
<link rel="apple-touch-icon" href="/icon.png">
<link rel="manifest" href="/manifest.webmanifest">
${links}
</head>
<body class="${page}-page"><noscript>${NO_SCRIPT.join("")}</noscript><main hidden>${NOTICES.join("")}</main><script>${inlineScript}</script></body>
</html>
`;
}
