// The iframe page: one widget, and nothing that touches storage, which a sandbox forbids.

import { heightOfFrame } from "../../picture/embed.ts";
import { attributesAt, type WidgetAttributes } from "../../picture/embed-address.ts";
import { embedPolicy } from "../../picture/embed-policy.ts";
import { tellWordPress } from "../board/wordpress.ts";

// A static file's headers cannot name the site, so the page narrows them before it reads its address.
const policy = document.createElement("meta");
policy.httpEquiv = "content-security-policy";
policy.content = embedPolicy(location.origin);
document.head.append(policy);

const main = document.createElement("main");
/** The board as it was asked for. Once on the page, it adds an attribute of its own. */
let shown = "";

function showBoard(): void {
  const board = document.createElement("gounki-board");
  const attributes = { lang: navigator.language, ...attributesAt(new URL(location.href)) };
  for (const [name, value] of Object.entries(attributes)) board.setAttribute(name, value);
  // A host that only adds its secret to the address must not cost the reader their place.
  if (board.outerHTML === shown) return;
  shown = board.outerHTML;
  main.replaceChildren(board);
  fitFrameTo(board, attributes);
}

/** WordPress shows a frame only once that has said how high it is. A table is as high as its rows. */
function fitFrameTo(board: HTMLElement, attributes: WidgetAttributes): void {
  const frame = board.shadowRoot!.firstElementChild as HTMLElement;
  if (attributes.tournament) board.style.setProperty("--gounki-fill", "auto");
  const tell = (): unknown =>
    tellWordPress("height", attributes.tournament ? frame.scrollHeight : heightOfFrame(attributes, innerWidth));
  new MutationObserver(tell).observe(frame, { childList: true, subtree: true });
  frame.addEventListener("toggle", tell, true);
  // WordPress's script may start after this one, and then says so.
  window.onresize = window.onmessage = tell;
  tell();
}

const SCRIPT = "/widget.js";
// Until then, the shell's notice is there to tell of a failure.
await import(SCRIPT);
document.body.replaceChildren(main);
showBoard();
addEventListener("hashchange", showBoard);
