// The widget's languages. Some are inside widget.js, so that a lone copy of it speaks; the others lie beside it.
import { type Catalog, pickLanguage, type Say, speaker } from "../../text/say.ts";
import { SCRIPT_ADDRESS } from "./files.ts";

/** The build writes in each language's catalogs, or null if they have a file of their own. */
declare const WIDGET_TEXTS: Record<string, Catalog[] | null>;

const texts = WIDGET_TEXTS;
const fetching = new Map<string, Promise<void>>();

/** A file that cannot be had is struck off, so that the reader's next best language is taken. */
async function fetchText(lang: string): Promise<void> {
  try {
    texts[lang] = await (await fetch(new URL(`widget-${lang}.json`, SCRIPT_ADDRESS))).json();
  } catch {
    delete texts[lang];
  }
}

/** What speaks the first of a reader's languages that we have. If that must be fetched first, ask again afterwards. */
export function speakerFor(tags: string[]): Say | Promise<void> {
  const lang = pickLanguage(tags, Object.keys(texts));
  const catalogs = texts[lang];
  if (catalogs) return speaker(catalogs);
  if (!fetching.has(lang)) fetching.set(lang, fetchText(lang));
  return fetching.get(lang)!;
}

/** Adds the sentences that only the connected modes say. Those who speak already share these lists, and so learn them. */
export function addTexts(more: Record<string, Catalog[]>): void {
  for (const [lang, catalogs] of Object.entries(more)) texts[lang]?.push(...catalogs.splice(0));
}
