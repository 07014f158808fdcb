import { nextLanguage, pickLanguage, type Say, speaker } from "../../text/phrase.ts";
import { load, save } from "./storage.ts";

/** It changes while a page is open, so read it when drawing. */
export let lang = pickLanguage([load("lang") ?? "", ...navigator.languages]);
export const say: Say = (phrase, facts) => speaker(lang)(phrase, facts);

/** What the server needs to write to this person. */
export const locale = { lang, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };

/** The caller draws the page again. A reload would lose whatever is under way. */
export function switchLanguage(): void {
  lang = nextLanguage(lang);
  locale.lang = lang;
  save("lang", lang);
}

/** In the reader's own zone, and their region's habits if it speaks the page's language. */
export const localTime = (iso: string): string =>
  new Date(iso).toLocaleString(navigator.language.startsWith(lang) ? navigator.language : lang, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
