// Links out of a widget, which must also work from a frame that a blog has sandboxed.

import type { Say } from "../../text/say.ts";
import { html } from "../board/dom.ts";
import { tellWordPress } from "../board/wordpress.ts";

/** How long WordPress has to follow a link, before its address is shown instead. */
const PATIENCE = 1000;

export function linkOut(say: Say, href: string, text: string, attributes: Record<string, string> = {}): HTMLElement {
  const link = html("a", { ...attributes, href, target: "_blank", rel: "noopener" }, text);
  if (self.origin !== "null") return link;
  const address = html("div", {}, href);
  address.style.userSelect = "all";
  const hint = html("div", { role: "alert" }, say("widget.openAddress"), address);
  // A sandbox opens no link, but WordPress opens one that its frame asks for.
  link.onclick = (event) => {
    event.preventDefault();
    setTimeout(() => link.closest(".frame > *")?.append(hint), tellWordPress("link", href) ? PATIENCE : 0);
  };
  return link;
}
