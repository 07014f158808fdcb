// Every language at once, for the server and the build. A page gets only its own sentences, in one language.
import { FILES } from "./files.generated.ts";
import { BASE_LANGUAGE, type Catalog, closestTo, type Say, speaker } from "./say.ts";

interface Tree {
  [name: string]: string | Tree;
}

/** Weblate leaves a sentence empty until it is translated. */
const entriesOf = (tree: Tree, prefix = ""): [string, string][] =>
  Object.entries(tree).flatMap(([name, value]): [string, string][] => {
    if (typeof value !== "string") return entriesOf(value, `${prefix}${name}.`);
    return value ? [[prefix + name, value]] : [];
  });

export const catalogOf = (lang: string, file: Tree): Catalog => ({
  lang,
  sentences: Object.fromEntries(entriesOf(file)),
});

export const CATALOGS: Catalog[] = Object.entries(FILES).map(([lang, file]) => catalogOf(lang, file));

export const LANGUAGES: string[] = CATALOGS.map(({ lang }) => lang);

/** A language's catalog, then those that it falls back on. */
export function catalogsFor(lang: string, all: Catalog[] = CATALOGS): Catalog[] {
  const known = all.map((catalog) => catalog.lang);
  return [...new Set([...closestTo(lang, known), BASE_LANGUAGE])].map((name) => all[known.indexOf(name)]!);
}

export const sayIn = (lang: string): Say => speaker(catalogsFor(lang));

export const inEnglish: Say = sayIn(BASE_LANGUAGE);
