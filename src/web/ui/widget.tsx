import { h, type JSX } from "preact";
import { useEffect } from "preact/hooks";
import { lang } from "../client/language.ts";

const SCRIPT = "/widget.js";

/** The very file that a blog would load. */
export function Widget({
  attributes,
  onSolved,
}: {
  attributes: Record<string, string | undefined>;
  onSolved?: () => void;
}): JSX.Element {
  useEffect(() => void import(SCRIPT), []);
  return h("gounki-board", { ...attributes, lang, onsolved: onSolved });
}
