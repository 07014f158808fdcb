// A public list shows no name that advertises an address.

import tlds from "tlds" with { type: "json" };

const ENDINGS = new Set([...tlds, "example", "invalid", "onion", "test"]);

const SCHEME_OR_MAILBOX = /:\/\/|\bwww\b|\S@\S/iu;

/** "Dr.No" and "Anna.Li" end as a country's addresses do, but are written as names are. */
const SHORT_NAME = /^\p{Lu}\p{Ll}$/u;

/** "Jean.Luc" and "J.P. Roy" pass, since no address ends so. */
export function looksLikeLink(name: string): boolean {
  const plain = name.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const endings = [...plain.matchAll(/(?<=[\p{L}\d][.。])\p{L}+/gu)].map(([ending]) => ending);
  return (
    SCHEME_OR_MAILBOX.test(plain) || endings.some((end) => ENDINGS.has(end.toLowerCase()) && !SHORT_NAME.test(end))
  );
}
