import type { JSX } from "preact";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { contactLink } from "./contact-link.ts";
import { useLoading } from "./loading.tsx";

/** It costs a request, so other pages link to it on the privacy page. */
export function Contact(): JSX.Element {
  const { value, failure } = useLoading(() => api("GET /api/contact", {}));
  if (!value) return failure ?? <p>{say("site.loading")}</p>;
  const { contact } = value;
  if (!contact) return <p>{say("moderation.noContact")}</p>;
  const href = contactLink(contact);
  return (
    <p>
      {say("moderation.contact")} {href ? <a href={href}>{contact.replace(/^mailto:/i, "")}</a> : contact}
    </p>
  );
}
