import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { PLAIN_HTTP } from "../../src/api/plain-http.ts";
import { LANGUAGES } from "../../src/text/phrase.ts";
import { PAGE_TITLES, SITE } from "../../src/text/site.ts";
import { UNLOADED } from "../../src/text/unloaded.ts";

export type Page = keyof typeof PAGE_TITLES;

export const integrityOf = (content: string | Uint8Array): string =>
  `sha256-${createHash("sha256").update(content).digest("base64")}`;

export const digestOf = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex").slice(0, 8);

/** The address of a file in `public`, which changes when the file does. */
export const versioned = (path: string): string => `${path}?v=${digestOf(readFileSync(`public${path}`))}`;

/** Static pages do not run the Worker, which would redirect. `stop` keeps the page from sending a token meanwhile. */
const LEAVE_PLAIN_HTTP = `if(${PLAIN_HTTP}.test(location.href)){stop();location.replace(location.href.replace("http","https"))}`;

/**
 * Shows the notice if the page's script fails or keeps it waiting; a page that starts removes the notice. It is
 * inline since no file may be arriving, and a script since a link would drop the token after the #.
 */
const WATCHDOG = `${LEAVE_PLAIN_HTTP}else{const notice=document.querySelector("main"),show=()=>notice.hidden=false;
addEventListener("error",event=>event.target.rel||show(),true);setTimeout(show,8000);
notice.querySelector("button").onclick=()=>location.reload()}`;

export function checkWatchdogIsAllowed(): void {
  const source = `'${integrityOf(WATCHDOG)}'`;
  if (!readFileSync("public/_headers", "utf8").includes(source)) {
    throw new Error(`The script-src-elem of public/_headers must have ${source}.`);
  }
}

const NOTICE = `<main hidden><div class="column" role="alert">
${LANGUAGES.map((lang, index) => `<p lang="${lang}">${UNLOADED.page[index]}</p>`).join("")}
<button class="primary">${SITE.retry.join(" · ")}</button></div></main>`;

export function shell(page: Page, stylesheet: string, [script, ...imports]: string[]): string {
  const links = [
    `<link rel="stylesheet" href="${stylesheet}">`,
    `<script type="module" src="${script}"></script>`,
    ...imports.map((path) => `<link rel="modulepreload" href="${path}">`),
  ].join("\n");
  return `<!doctype html>
<html lang="en" data-build="${digestOf(links)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="${SITE.tagline[0]}">
<title>${PAGE_TITLES[page][0]} · Gounki</title>
<link rel="icon" href="/icon.svg">
<link rel="apple-touch-icon" href="/icon.png">
<link rel="manifest" href="/manifest.webmanifest">
${links}
</head>
<body class="${page}-page"><noscript>${SITE.noScript.join(" ")}</noscript>${NOTICE}<script>${WATCHDOG}</script></body>
</html>
`;
}
