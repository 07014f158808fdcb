/** Where the operator's contact leads. Anything but a web or mail address stays plain text. */
export function contactLink(contact: string): string | undefined {
  if (/^(https?:\/\/|mailto:)\S+$/i.test(contact)) return contact;
  return /^[\w.+-]+@[\w.-]+$/.test(contact) ? `mailto:${contact}` : undefined;
}
