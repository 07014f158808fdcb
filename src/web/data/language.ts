// The page's language. Each page has its sentences in each language, and loads only those in use.
import { atom } from "nanostores";
import type { Facts } from "../../engine/index.ts";
import { BASE_LANGUAGE, type Key, type PageText, type Say, speaker } from "../../text/say.ts";
import { save } from "./storage.ts";

export const language = atom<Say>(speaker([{ lang: BASE_LANGUAGE, sentences: {} }]));

/** It speaks whichever language is in use when it is called, so call it when drawing. */
export const say = Object.defineProperty((key: Key, facts?: Facts) => language.get()(key, facts), "lang", {
  get: () => language.get().lang,
}) as Say;

let wanted = "";
let needsLater = false;

async function fetchText(address: string): Promise<PageText> {
  const response = await fetch(address);
  if (!response.ok) throw new TypeError(`${address} is missing.`);
  return response.json();
}

/** If two are asked for in turn, the later one wins, whichever arrives first. */
export async function loadLanguage(address: string): Promise<void> {
  wanted = address;
  const { catalogs, later } = await fetchText(address);
  const more = needsLater && later ? (await fetchText(later)).catalogs : [];
  if (wanted === address) language.set(speaker([...catalogs, ...more]));
}

/** Adds the sentences of the page's lazy parts, in this language and in any that is chosen afterwards. */
export function loadLaterSentences(): Promise<void> {
  needsLater = true;
  return loadLanguage(wanted);
}

export const rememberLanguage = (lang: string): unknown => save("lang", lang);

/** What the server needs to write to this person. */
export const locale = (): { lang: string; timeZone: string } => ({
  lang: say.lang,
  timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
});

/** The reader's region has its habits followed, if it speaks the page's language. */
const region = (): string => (navigator.language.startsWith(say.lang) ? navigator.language : say.lang);

export const localDate = (time: string): string => new Date(time).toLocaleDateString(region(), { dateStyle: "medium" });

/** Writes a time in the reader's own zone. */
export const localTime = (time: string | number): string =>
  new Date(time).toLocaleString(region(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
