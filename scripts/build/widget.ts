// The widget, as the site serves it and as the package ships it.
import { readFileSync } from "node:fs";
import { LANGUAGES } from "../../src/text/languages.ts";
import { emit } from "./output.ts";
import { bundle, withConstants } from "./scripts.ts";
import { versioned } from "./shell.ts";
import { keysIn, textFor } from "./text.ts";

/** The widget as one module, with its connected modes, the computer and every language inside. */
export async function packagedWidget(): Promise<string> {
  const COMPUTER_SOURCE = await bundle("computer/worker.ts");
  const script = await bundle("widget/index.ts", { IS_PACKAGED: true, CONNECTED_TEXTS: {}, COMPUTER_SOURCE });
  const keys = keysIn(script);
  const WIDGET_TEXTS = Object.fromEntries(LANGUAGES.map((lang) => [lang, textFor(keys, lang)]));
  return withConstants(script, { WIDGET_TEXTS });
}

/** Builds the scripts whose addresses never change, and gives the names of their files of sentences. */
export async function buildWidget(): Promise<string[]> {
  emit("public/widget-decoder.js", await bundle("../engine/record/decode.ts"));
  emit("public/widget-computer.js", await bundle("computer/worker.ts"));
  const constants = {
    IS_PACKAGED: false,
    DECODER_SCRIPT: `.${versioned("/widget-decoder.js")}`,
    COMPUTER_SCRIPT: `.${versioned("/widget-computer.js")}`,
  };
  const [own, connected] = [await bundle("widget/index.ts", constants), await bundle("widget/connected.ts", constants)];
  const ownKeys = keysIn(own);
  const laterKeys = keysIn(connected).difference(ownKeys);

  const inside: string[] = JSON.parse(readFileSync("package.json", "utf8")).config.widgetLanguages;
  const CONNECTED_TEXTS = Object.fromEntries(inside.map((lang) => [lang, textFor(laterKeys, lang)]));
  emit("public/widget-connected.js", withConstants(connected, { CONNECTED_TEXTS }));
  const WIDGET_TEXTS = Object.fromEntries(
    LANGUAGES.map((lang) => [lang, inside.includes(lang) ? textFor(ownKeys, lang) : null]),
  );
  const CONNECTED_SCRIPT = `.${versioned("/widget-connected.js")}`;
  emit("public/widget.js", withConstants(own, { WIDGET_TEXTS, CONNECTED_SCRIPT }));

  return LANGUAGES.filter((lang) => !inside.includes(lang)).map((lang) => {
    emit(`public/widget-${lang}.json`, JSON.stringify(textFor(ownKeys.union(laterKeys), lang)));
    return `widget-${lang}.json`;
  });
}
