import type { JSX } from "preact";
import { MANNERS } from "../../text/manners.ts";
import { SITE } from "../../text/site.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { contactLink } from "./contact-link.ts";
import { useLoading } from "./loading.tsx";
import { messageOf } from "./message.ts";

/** It costs a request, so other pages link to it on the privacy page. */
export function Contact(): JSX.Element {
  const { value, failure } = useLoading(() => api("GET /api/contact", {}), messageOf);
  if (!value) return failure ?? <p>{say(SITE.loading)}</p>;
  const { contact } = value;
  if (!contact) return <p>{say(MANNERS.noContact)}</p>;
  const href = contactLink(contact);
  return (
    <p>
      {say(MANNERS.contact)} {href ? <a href={href}>{contact.replace(/^mailto:/i, "")}</a> : contact}
    </p>
  );
}
