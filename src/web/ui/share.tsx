import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { SHARE } from "../../text/panels.ts";
import type { Phrase } from "../../text/phrase.ts";
import { say } from "../client/language.ts";
import type { FilmProps } from "../film/film.tsx";
import { Copyable, Field, lazy } from "./controls.tsx";

const Film = lazy<FilmProps>(async () => (await import("../film/film.tsx")).Film);

export interface Snippet {
  label: Phrase;
  text: string;
  preview?: ComponentChildren;
}

function SnippetView({ label, text, preview }: Snippet): JSX.Element {
  const isLink = label === SHARE.link;
  return (
    <>
      <Copyable label={label} text={text} rows={isLink ? 1 : 5} shareable={isLink} />
      {preview && (
        <figure key={label[0]} class="preview">
          <figcaption>{say(SHARE.preview)}</figcaption>
          {preview}
        </figure>
      )}
    </>
  );
}

export function Snippets({ snippets, film }: { snippets: Snippet[]; film?: FilmProps }): JSX.Element {
  const [chosen, choose] = useState(0);
  const snippet = snippets[chosen];
  return (
    <>
      <Field label={SHARE.as}>
        <select value={chosen} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {[...snippets.map(({ label }) => label), ...(film ? [SHARE.film] : [])].map((label, index) => (
            <option key={label[0]} value={index}>
              {say(label)}
            </option>
          ))}
        </select>
      </Field>
      {snippet ? <SnippetView {...snippet} /> : film && <Film {...film} />}
    </>
  );
}
