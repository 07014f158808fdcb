import { h, type JSX } from "preact";
import { say } from "../data/language.ts";
import { useLoading } from "./loading.tsx";

/** The build writes in the address of this release's widget. */
declare const WIDGET_SCRIPT: string;

/** Some browsers never ask twice for a module that failed, so a retry has an address of its own. */
const loadWidget = (failures: number): Promise<object> =>
  import(WIDGET_SCRIPT + (failures ? `&retry=${Date.now()}` : ""));

/** The very file that a blog would load. */
export function Widget({
  attributes,
  onSolved,
}: {
  attributes: Record<string, string | undefined>;
  onSolved?: () => void;
}): JSX.Element {
  const { value, failure } = useLoading(loadWidget);
  if (!value && !customElements.get("gounki-board")) return failure ?? <p>{say("site.loading")}</p>;
  return h("gounki-board", { ...attributes, lang: say.lang, onsolved: onSolved });
}
