import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { SHARE } from "../../text/panels.ts";
import type { Phrase } from "../../text/phrase.ts";
import { say } from "../client/language.ts";
import { Copyable, Field } from "./controls.tsx";

export interface Snippet {
  label: Phrase;
  text: string;
  preview?: ComponentChildren;
}

export function Snippets({ snippets }: { snippets: Snippet[] }): JSX.Element {
  const [chosen, choose] = useState(0);
  const { label, text, preview } = snippets[chosen]!;
  const isLink = label === SHARE.link;
  return (
    <>
      <Field label={SHARE.as}>
        <select value={chosen} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {snippets.map((snippet, index) => (
            <option key={snippet.label[0]} value={index}>
              {say(snippet.label)}
            </option>
          ))}
        </select>
      </Field>
      <Copyable label={label} text={text} rows={isLink ? 1 : 5} shareable={isLink} />
      {preview && (
        <figure key={chosen} class="preview">
          <figcaption>{say(SHARE.preview)}</figcaption>
          {preview}
        </figure>
      )}
    </>
  );
}
