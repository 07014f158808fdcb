import type { Challenge, ProblemBody } from "../../api/index.ts";
import type { Say } from "../../text/say.ts";
import { challengerOf, termsOf } from "../../text/terms.ts";
import { button, type Content, html } from "../board/dom.ts";
import { SCRIPT_ADDRESS } from "./files.ts";
import { linkOut } from "./links.ts";
import type { Stop, Viewer } from "./viewer.ts";

const CARD_STYLE = "flex:1;display:grid;gap:4px;align-content:center;padding:4px;text-align:center";
const LINK_STYLE = "padding:12px;border-radius:6px;background:#2f6650;color:#fff;font-weight:600;text-decoration:none";

/** A host's Content-Security-Policy may refuse a style attribute, but not this. */
function styled(element: HTMLElement, style: string): HTMLElement {
  element.style.cssText = style;
  return element;
}

/** The challenge is taken on its own page, where the reader is a known player and their seat can be kept. */
const invitation = (say: Say, page: URL): HTMLElement =>
  styled(linkOut(say, page.href, say("challenge.playMe")), LINK_STYLE);

/** Puts the terms and "Play me" in the place of the controls. `address` is a challenge's id or its link. */
export function challengeMode({ say, panel }: Viewer, address: string): Stop {
  const page = new URL(address.replace(/\/$/, ""), new URL("/c/", SCRIPT_ADDRESS));
  const card = styled(html("div", { role: "status" }), CARD_STYLE);
  const stopper = new AbortController();
  panel[0]!.parentElement!.replaceChildren(card);

  async function read(): Promise<Content> {
    const request = { headers: { "accept-language": say.lang }, credentials: "omit", signal: stopper.signal } as const;
    const response = await fetch(page.href.replace("/c/", "/api/challenges/"), request);
    if (!response.ok) {
      const { detail }: ProblemBody = await response.json();
      return [detail];
    }
    const challenge: Challenge = await response.json();
    if (challenge.status === "closed") return [say("challenge.closed")];
    return [
      html("b", {}, say("challenge.title", { name: challengerOf(say, challenge) })),
      html("div", {}, termsOf(say, challenge)),
      challenge.status === "open" ? invitation(say, page) : say(`challenge.${challenge.status}`),
    ];
  }

  async function show(): Promise<void> {
    card.replaceChildren("…");
    card.replaceChildren(...(await read().catch(() => [say("site.unreachable"), button(say("site.retry"), show)])));
  }
  void show();
  return () => stopper.abort();
}
