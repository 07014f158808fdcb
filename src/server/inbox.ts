// The one definition of an inbox. All addresses that reach the same one share its limits, its opt-out and its replies.

import { digest } from "./secrets.ts";

interface Provider {
  /** Each gives the same name to the same inbox. */
  domains: string[];
  /** The characters that make no difference to a name. */
  ignored: string[];
}

const PROVIDERS: Provider[] = [
  { domains: ["gmail.com", "googlemail.com"], ignored: ["."] },
  { domains: ["icloud.com", "me.com", "mac.com"], ignored: [] },
  { domains: ["proton.me", "protonmail.com", "protonmail.ch", "pm.me"], ignored: [".", "_", "-"] },
  { domains: ["yandex.ru", "yandex.com", "ya.ru"], ignored: [] },
];

export function parseInbox(address: string): Provider & { name: string } {
  const [local = "", ...rest] = address.toLowerCase().split("@");
  const domain = rest.join("@");
  const provider = PROVIDERS.find(({ domains }) => domains.includes(domain)) ?? { domains: [domain], ignored: [] };
  const name = [...local.split("+")[0]!].filter((character) => !provider.ignored.includes(character)).join("");
  return { ...provider, name };
}

export function inboxHash(address: string): string {
  const { name, domains } = parseInbox(address);
  return digest(`${name}@${domains[0]}`);
}

export const sameInbox = (first: string, second: string): boolean => inboxHash(first) === inboxHash(second);
