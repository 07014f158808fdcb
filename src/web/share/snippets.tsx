import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { frameSnippet, widgetSnippet } from "../../picture/embed.ts";
import { embedFragment, RECORD_FRAME, type WidgetAttributes } from "../../picture/embed-address.ts";
import type { Key } from "../../text/say.ts";
import { say } from "../data/language.ts";
import { Alert } from "../ui/action.tsx";
import { Copyable, Field } from "../ui/controls.tsx";
import { lazy } from "../ui/loading.tsx";
import type { GifMakerProps } from "./gif-maker.tsx";

const GifMaker = lazy<GifMakerProps>(async () => (await import("./gif-maker.tsx")).GifMaker);

export interface Snippet {
  label: Key;
  text: string;
  preview?: ComponentChildren;
  /** Why it will not work. */
  warning?: Key;
}

/** The script and the frame that show something in a blog. */
export const embedSnippets = (shown: WidgetAttributes): Snippet[] => [
  { label: "share.widget", text: widgetSnippet(location.origin, shown) },
  { label: "share.iframe", text: frameSnippet(location.origin + RECORD_FRAME + embedFragment(shown), shown) },
];

function SnippetView({ label, text, preview, warning }: Snippet): JSX.Element {
  const isLink = label === "share.link";
  return (
    <>
      <Alert text={warning && say(warning)} />
      <Copyable label={say(label)} text={text} rows={isLink ? 1 : 5} shareable={isLink} />
      {preview && (
        <figure key={label} class="preview">
          <figcaption>{say("share.preview")}</figcaption>
          {preview}
        </figure>
      )}
    </>
  );
}

export function Snippets({ snippets, gif }: { snippets: Snippet[]; gif?: GifMakerProps }): JSX.Element {
  const [chosen, choose] = useState(0);
  const snippet = snippets[chosen];
  return (
    <>
      <Field label={say("share.as")}>
        <select value={chosen} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {[...snippets.map(({ label }) => label), ...(gif ? ["share.gif" as const] : [])].map((label, index) => (
            <option key={label} value={index}>
              {say(label)}
            </option>
          ))}
        </select>
      </Field>
      {snippet ? <SnippetView {...snippet} /> : gif && <GifMaker {...gif} />}
    </>
  );
}
