import { nextLanguage, pickLanguage, speaker } from "../../text/phrase.ts";
import { load, save } from "./storage.ts";

export const lang = pickLanguage([load("lang") ?? "", ...navigator.languages]);
export const say = speaker(lang);

/** What the server needs to write to this person. */
export const locale = { lang, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };

export function switchLanguage(): void {
  save("lang", nextLanguage(lang));
  location.reload();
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
