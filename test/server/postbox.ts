import { env } from "cloudflare:workers";
import { vi } from "vitest";
import worker from "../../src/server/index.ts";
import { call, settled } from "./harness.ts";

const ofThisTest = new Set();

export function newAddress(address = `${crypto.randomUUID()}@example.org`) {
  ofThisTest.add(address);
  return address;
}

// A binding is a proxy, on which a spy cannot be restored and set again.
const send = vi.fn();
env.EMAIL.send = send;

/** Stands in for Cloudflare's mail service. */
export function postbox() {
  const sent = [];
  ofThisTest.clear();
  send.mockImplementation(async (mail) => ofThisTest.has(mail.to) && sent.push(mail));
  return { sent, send };
}

export async function confirmAddress(table, color, sent, options = {}) {
  const address = newAddress(options.address);
  await table.as(color, "PUT", "/email", { ...options, address });
  await settled(table);
  const token = /confirm=(\w+)/.exec(sent.pop().text)[1];
  const { body } = await call("POST", `${table.path}/email/confirm`, { body: { token } });
  await settled(table);
  return { address: body.address, proof: body.proof };
}

/** Hands a reply to the Worker, and says why it was rejected, if it was. */
export async function replyTo(
  mail,
  text,
  { from = mail.to, to = mail.replyTo, envelope = from, headers = {}, rawSize = text.length } = {},
) {
  const all = { From: `Someone <${from}>`, "Message-ID": `<${crypto.randomUUID()}@example.org>`, ...headers };
  const head = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  let rejection;
  const message = {
    from: envelope,
    to,
    rawSize,
    headers: new Headers(all),
    get raw() {
      if (rawSize !== text.length) throw new Error("An oversized mail was read");
      return new Response(`${head.join("")}\r\n${text}`).body;
    },
    setReject(reason) {
      rejection = reason;
    },
  };
  await worker.email(message, env);
  return rejection;
}
