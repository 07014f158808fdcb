import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

export type Mail = Record<"to" | "replyTo" | "text" | "html", string>;

export interface Mailbox {
  url: string;
  /** Those that were accepted. */
  mails: Mail[];
  refused: number;
  close(): void;
}

/** A real SMTP server on loopback. While it is down it refuses, by turns, the connection and the finished mail. */
export async function openMailbox(isDown = (): boolean => false): Promise<Mailbox> {
  function refusal(responseCode: number): Error {
    mailbox.refused++;
    return Object.assign(new Error("Try again later"), { responseCode });
  }
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect: (_session, done) => done(isDown() && mailbox.refused % 2 === 0 ? refusal(421) : undefined),
    async onData(stream, _session, done) {
      const raw = await buffer(stream).catch(() => undefined);
      if (!raw || isDown()) return done(refusal(451));
      const { to, replyTo, text = "", html = "" } = await PostalMime.parse(raw);
      mailbox.mails.push({ to: to?.[0]?.address ?? "", replyTo: replyTo?.[0]?.address ?? "", text, html });
      done();
    },
  });
  // A sender that is killed in mid-sentence is reported as an error.
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mailbox: Mailbox = {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    mails: [],
    refused: 0,
    close: () => server.close(),
  };
  return mailbox;
}
