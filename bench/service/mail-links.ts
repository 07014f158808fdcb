// Real links and a real reply, from mails that the site sent.
import { eventually } from "../eventually.ts";
import type { Mail, Mailbox } from "../mailbox.ts";
import { call } from "./load.ts";

/** Waits for the newest mail to an address that holds `pattern`. */
export const mailTo = ({ mails }: Mailbox, address: string, pattern: RegExp): Promise<Mail> =>
  eventually(`${pattern} in a mail to ${address}`, () =>
    mails.findLast(({ to, text }) => to === address && pattern.test(text)),
  );

export async function tokenMailed(mailbox: Mailbox, address: string, kind: string): Promise<string> {
  const link = new RegExp(`#${kind}=(\\w+)`);
  return link.exec((await mailTo(mailbox, address, link)).text)![1]!;
}

/** Gives the address to a seat or a player, at `url`, and says what confirms it. */
export async function subscribe(mailbox: Mailbox, url: string, token: string, address: string): Promise<string> {
  await call("PUT", `${url}/email`, { address }, token);
  return tokenMailed(mailbox, address, "confirm");
}

/** A move with a message, above the whole of the mail that it answers, as text and as HTML. */
export function replyTo({ to: from, replyTo: to, text, html }: Mail, move: string): { query: string; body: string } {
  const heading = `On 1 May 2026, Gounki <${to}> wrote:`;
  const part = (type: string, content: string): string =>
    `--part\nContent-Type: ${type}; charset=utf-8\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n")}`;
  const lines = [
    `From: Ada <${from}>\nTo: ${to}\nSubject: Re: Gounki\nMessage-ID: <reply@example.org>`,
    "Content-Type: multipart/alternative; boundary=part\n",
    part("text/plain", `${move}\nsay: Good luck with that.\n\nAda\n\n${heading}\n${text.replace(/^/gm, "> ")}`),
    part("text/html", `<div>${move}<br>say: Good luck with that.<br><br>Ada</div><blockquote>${html}</blockquote>`),
    "--part--\n",
  ];
  return { query: String(new URLSearchParams({ from, to })), body: lines.join("\n").replaceAll("\n", "\r\n") };
}
