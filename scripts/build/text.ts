// Gives each script only the sentences that its code names.
import { CATALOGS, catalogsFor } from "../../src/text/languages.ts";
import { BASE_LANGUAGE, type Catalog, generalForm, withoutPlural } from "../../src/text/say.ts";

const english = CATALOGS.find(({ lang }) => lang === BASE_LANGUAGE)!;

export const KEYS: string[] = [...new Set(Object.keys(english.sentences).map(withoutPlural))];

/** The keys that some code writes whole, or can make from a template such as `sides.${color}`. */
export function keysIn(code: string): Set<string> {
  const written = [...code.matchAll(/["`](\w+\.(?:[\w.]|\$\{[^{}`]*\})+)["`]/g)].map(([, key]) =>
    key!
      .replaceAll(/\$\{[^}]*\}/g, "*")
      .replaceAll(".", "\\.")
      .replaceAll("*", "\\w+"),
  );
  const isWritten = new RegExp(`^(?:${[...new Set(written)].join("|")})$`);
  return new Set(KEYS.filter((key) => isWritten.test(key)));
}

/** The catalogs that say these keys in a language. One that it falls back on keeps only what is still missing. */
export function textFor(keys: Set<string>, lang: string, all: Catalog[] = CATALOGS): Catalog[] {
  const missing = new Set(keys);
  return catalogsFor(lang, all).map((catalog) => {
    const entries = Object.entries(catalog.sentences).filter(([key]) => missing.has(withoutPlural(key)));
    // A plural counts only once it has the form that serves for any number.
    for (const key of missing) if (catalog.sentences[key] ?? generalForm(catalog, key)) missing.delete(key);
    return { lang: catalog.lang, sentences: Object.fromEntries(entries) };
  });
}
