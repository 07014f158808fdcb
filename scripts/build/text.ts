// Gives each script only the sentences that its code names.
import { parseSync, Visitor } from "rolldown/utils";
import { CATALOGS, catalogsFor } from "../../src/text/languages.ts";
import { BASE_LANGUAGE, type Catalog, generalForm, withoutPlural } from "../../src/text/say.ts";

const english = CATALOGS.find(({ lang }) => lang === BASE_LANGUAGE)!;

export const KEYS: string[] = [...new Set(Object.keys(english.sentences).map(withoutPlural))];

/** The keys that a template can make from its fixed parts. It must start with a group, as `sides.${color}` does. */
function keysFitting(parts: string[]): string[] {
  if (!/^\w+\.[\w.*]+$/.test(parts.join("*"))) return [];
  const pattern = new RegExp(`^${parts.join("\\w+").replaceAll(".", "\\.")}$`);
  return KEYS.filter((key) => pattern.test(key));
}

/** The keys among some code's strings. */
export function keysIn(code: string, fileName = "script.js"): Set<string> {
  const strings: unknown[] = [];
  new Visitor({
    Literal: ({ value }) => strings.push(value),
    TemplateLiteral: ({ quasis }) => strings.push(...keysFitting(quasis.map(({ value }) => value.raw))),
  }).visit(parseSync(fileName, code).program);
  return new Set(KEYS).intersection(new Set(strings));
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
