// Where a visitor reports something. A site with no contact offers no way to.

import { atom, onMount } from "nanostores";
import type { JSX } from "preact";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { contactLink } from "./contact-link.ts";
import { useStore } from "./store.ts";

/** It is asked for once a page, when something first needs it. */
const known = atom<string | null | undefined>();
onMount(known, () => {
  if (known.value === undefined)
    api("GET /api/contact", {}).then(
      ({ contact }) => known.set(contact),
      () => undefined,
    );
});

export const useContact = (): string | null | undefined => useStore(known);

export function Contact(): JSX.Element | null {
  const contact = useContact();
  if (!contact) return null;
  const href = contactLink(contact);
  return (
    <p>
      {say("moderation.contact")} {href ? <a href={href}>{contact.replace(/^mailto:/i, "")}</a> : contact}
    </p>
  );
}

export const LinkToReport = (): JSX.Element | null =>
  useContact() ? (
    <small>
      <a href="/privacy">{say("moderation.report")}</a>
    </small>
  ) : null;
