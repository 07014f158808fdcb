import { expect } from "vitest";

/** An inbox on a local site, read and answered as docs/notifications.md says. */
export function inbox(origin: string, address = `${crypto.randomUUID()}@example.org`) {
  const read = async (query: string) =>
    (await (await fetch(`${origin}/cdn-cgi/local/explorer/api/local/email/sending?${query}`)).json()).result;
  const seen = new Set();
  return {
    address,
    /** Waits for the one mail not yet read. */
    async next() {
      const unread = async () =>
        (await read("")).filter(({ to, messageId }) => to.includes(address) && !seen.has(messageId));
      await expect.poll(unread).toHaveLength(1);
      const [{ messageId }] = await unread();
      seen.add(messageId);
      return read(`email_id=${encodeURIComponent(messageId)}`);
    },
    async reply(mail, text: string) {
      const head = `From: ${address}\r\nTo: ${mail.replyTo}\r\nMessage-ID: <${crypto.randomUUID()}@example.org>`;
      const body = `${head}\r\n\r\n${text}\r\n\r\n${mail.text.replace(/^/gm, "> ")}`;
      const response = await fetch(
        `${origin}/cdn-cgi/local/email?${new URLSearchParams({ from: address, to: mail.replyTo })}`,
        { method: "POST", body },
      );
      expect(response.status, await response.text()).toBe(200);
    },
  };
}
