// The one script inside every page's HTML. It is inline since no file may be arriving.

import { PLAIN_HTTP } from "../../api/plain-http.ts";
import { pickLanguage } from "../../text/say.ts";
import { askAhead } from "../data/head-start.ts";
import { preferredLanguage } from "../data/preferred-language.ts";

/** After this long the page offers a retry, though it still starts if its script comes. */
const SCRIPT_WAIT = 8000;

/** Asks for the page's sentences at once, so that they come beside its script and not after it. */
function chooseLanguage(notice: HTMLElement): void {
  const notices = [...notice.querySelectorAll<HTMLElement>("[lang]")];
  const known = notices.map((translated) => translated.lang);
  // An embedded board has no sentences of its own, and must not touch storage.
  const lang = document.querySelector("link[hreflang]")
    ? preferredLanguage(known)
    : pickLanguage(navigator.languages, known);
  document.documentElement.lang = lang;
  for (const translated of notices) if (translated.lang !== lang) translated.remove();
  document.querySelector(`link[hreflang="${lang}"]`)?.setAttribute("rel", "preload");
}

/** Shows the notice if the page's script fails or keeps it waiting. A page that starts removes the notice. */
function watchForFailure(notice: HTMLElement): void {
  const show = (): void => notice.removeAttribute("hidden");
  // What a link failed to fetch ahead is asked for again when it is needed.
  addEventListener("error", ({ target }) => target instanceof HTMLLinkElement || show(), true);
  setTimeout(show, SCRIPT_WAIT);
  // A link would drop the token after the #.
  notice.querySelector("button")!.onclick = () => location.reload();
}

// Static pages do not run the Worker, which would redirect. `stop` keeps the page from sending a token meanwhile.
if (PLAIN_HTTP.test(location.href)) {
  stop();
  location.replace(location.href.replace("http", "https"));
} else {
  const notice = document.querySelector("main")!;
  chooseLanguage(notice);
  watchForFailure(notice);
  askAhead();
}
