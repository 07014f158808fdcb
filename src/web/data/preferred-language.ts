// This stands apart from language.ts because every page's HTML holds a copy of it.
import { pickLanguage } from "../../text/say.ts";
import { load } from "./storage.ts";

/** The language chosen in the menu, or else the browser's. */
export const preferredLanguage = (known: string[]): string =>
  pickLanguage([load("lang") ?? "", ...navigator.languages], known);
