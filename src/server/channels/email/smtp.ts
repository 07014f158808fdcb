/// <reference types="node" />
import { connect } from "node:net";
import { connect as connectTls } from "node:tls";
import MailComposer from "nodemailer/lib/mail-composer";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { SECOND } from "../../../game/limits.ts";
import type { Letter } from "./layout.ts";
import type { SmtpServer } from "./settings.ts";

/** A mail as either sender takes it. */
export interface Message extends Letter {
  from: { name: string; email: string };
  to: string;
  replyTo?: string;
  headers: Record<string, string>;
}

/** The whole exchange must end before the outbox's lease does. */
const SEND_TIMEOUT = 10 * SECOND;

/** Sends one mail on a connection of its own, or throws nodemailer's error. */
export async function sendBySmtp({ host, port, tls, login }: SmtpServer, { from, ...rest }: Message): Promise<void> {
  const mime = new MailComposer({ ...rest, from: { name: from.name, address: from.email } }).compile();
  const raw = await mime.build();

  // Left to open the socket, nodemailer would first ask a public resolver for the host, even for localhost.
  const secure = tls === "implicit";
  const socket = secure ? connectTls({ host, port }) : connect({ host, port });
  const smtp = new SMTPConnection({
    connection: socket,
    host,
    port,
    secure,
    secured: secure,
    requireTLS: tls === "required",
    name: from.email.split("@")[1],
    socketCloseTimeout: 0,
  });
  // STARTTLS would pass this on as an option that Cloudflare may refuse. The certificate is still checked against the host.
  Object.assign(smtp, { servername: false });

  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const then = (next: () => void) => (error?: Error | null) => (error ? reject(error) : next());
  const send = (): void => void smtp.send({ from: from.email, to: rest.to }, raw, then(resolve));
  const timer = setTimeout(() => reject({ code: "ETIMEDOUT" }), SEND_TIMEOUT);
  socket.on("error", () => reject({ code: "ESOCKET" }));
  smtp.on("error", reject);
  smtp.connect(then(() => (login ? smtp.login(login, then(send)) : send())));
  try {
    await promise;
    smtp.quit();
  } finally {
    clearTimeout(timer);
    smtp.close();
  }
}
