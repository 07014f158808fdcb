import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { refusalOf } from "../../src/server/channels/email/refusals.ts";
import { parseSmtpUrl } from "../../src/server/channels/email/settings.ts";
import { makeClient } from "../support/client.ts";

/** A certificate that workerd will trust. */
function trustedCertificate() {
  const folder = mkdtempSync(join(tmpdir(), "gounki-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `${request} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder, stdio: "ignore" });
  vi.stubEnv("NODE_EXTRA_CA_CERTS", join(folder, "cert.pem"));
  return { key: readFileSync(join(folder, "key.pem")), cert: readFileSync(join(folder, "cert.pem")) };
}

// With this switch, workerd refuses what Cloudflare has prepared to refuse in STARTTLS.
vi.stubEnv("MINIFLARE_WORKERD_AUTOGATES", "workerd-autogate-starttls-reject-expected-server-hostname");

// Miniflare reads the variables as it loads.
const certificate = trustedCertificate();
const { startServer } = await import("../../src/local/server.ts");
const { temporaryFolder } = await import("../support/site.ts");

const PASSWORD = "hunter2/#é";
const refusal = (responseCode, text) => Object.assign(new Error(text), { responseCode });

/** A site that sends through a real SMTP server, whose `password` and `refusal` a test can change. */
async function siteWithSmtp(options, variables = {}, host = "localhost") {
  const provider = { mails: [], password: PASSWORD, refusal: undefined };
  const smtp = new SMTPServer({
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) =>
      password === provider.password ? done(null, { user: username }) : done(refusal(535, `Not ${password}`)),
    onRcptTo: (_address, _session, done) => done(provider.refusal),
    async onData(stream, { secure }, done) {
      provider.mails.push({ ...(await PostalMime.parse(Buffer.concat(await Array.fromAsync(stream)))), secure });
      done();
    },
    ...options,
  });
  // A client that distrusts the certificate hangs up, which the server reports as an error.
  smtp.on("error", () => undefined);
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  const login = `me%40example.org:${encodeURIComponent(PASSWORD)}`;
  const SMTP_URL = `${options.secure ? "smtps" : "smtp"}://${login}@${host}:${smtp.server.address().port}`;
  const logs = [];
  const { origin, miniflare } = await startServer({
    port: 0,
    dataDir: temporaryFolder(),
    rateLimits: false,
    variables: { SMTP_URL, ...variables },
    onLog: (line) => logs.push(line),
  });
  onTestFinished(async () => {
    await miniflare.dispose();
    smtp.close();
  });
  const { call, start } = makeClient(origin);
  const table = await start();
  async function nextMail() {
    await expect.poll(() => provider.mails).not.toEqual([]);
    return provider.mails.shift();
  }
  return {
    provider,
    logs,
    table,
    nextMail,
    health: async () => (await table.seat("black")).email,
    ask: () => table.as("black", "PUT", "/email", { address: "rene@example.org" }),
    async confirm() {
      const token = /confirm=(\w+)/.exec((await nextMail()).text)[1];
      await call("POST", `${table.path}/email/confirm`, { body: { token } });
    },
  };
}

test("mail outlasts a wrong password and a temporary refusal, and a final one turns it off", async () => {
  const site = await siteWithSmtp({ disabledCommands: ["STARTTLS"], allowInsecureAuth: true });
  const { provider, table, health } = site;
  provider.password = "changed";
  await site.ask();
  await expect.poll(health).toMatchObject({ enabled: true, last: { failure: { cause: "mail" } } });
  provider.password = PASSWORD;
  await site.confirm();

  provider.refusal = refusal(451, "Try later");
  await table.play("b2-b3");
  await expect.poll(health).toMatchObject({ enabled: true, last: { failure: { cause: "mail", status: 451 } } });
  provider.refusal = undefined;
  const mail = await site.nextMail();
  expect(mail.text).toMatch(/from b2 to b3[\s\S]*reply/i);
  expect(mail.html).toContain('name="viewport"');
  expect(mail.replyTo[0].address).toMatch(/^play\+.+@gounki\.localhost$/);
  expect(mail.headers.find(({ key }) => key === "list-unsubscribe").value).toMatch(/^<http\S+token=\S+>$/);

  provider.refusal = refusal(550, "No such user");
  await table.play("a7-a6", "b3-b4");
  await expect
    .poll(health)
    .toMatchObject({ enabled: false, last: { failure: { cause: "mail_refused", status: 550 } } });
  expect(site.logs.join()).toContain('"code":"EAUTH"');
  expect(site.logs.join()).not.toMatch(/hunter2|example\.org/);
});

test.each([false, true])(
  "mail goes over TLS (from the first byte: %s), and need not invite a reply",
  async (secure) => {
    const site = await siteWithSmtp({ ...certificate, secure }, { MAIL_REPLIES: "off" });
    await site.ask();
    await site.confirm();
    await site.table.play("b2-b3");
    const mail = await site.nextMail();
    expect([mail.secure, mail.replyTo]).toEqual([true, undefined]);
    expect(mail.text + mail.html).not.toMatch(/reply/i);
  },
);

test.each([
  ["an unknown certificate", {}, "localhost"],
  ["the certificate of another host", certificate, "127.0.0.1"],
])("a server with %s is not told the password", async (_, keys, host) => {
  const onAuth = vi.fn();
  const site = await siteWithSmtp({ ...keys, onAuth, allowInsecureAuth: true }, {}, host);
  await site.ask();
  await expect.poll(site.health).toMatchObject({ enabled: true, last: { failure: { cause: "mail" } } });
  expect(onAuth).not.toHaveBeenCalled();
});

test.each(["smtp", "smtps"])("a server that says nothing by %s has its socket closed", async (scheme) => {
  const closed = Promise.withResolvers();
  const stalled = createServer((socket) =>
    socket
      .resume()
      .on("error", () => undefined)
      .on("close", closed.resolve),
  );
  await once(stalled.listen(0, "127.0.0.1"), "listening");
  const variables = { SMTP_URL: `${scheme}://127.0.0.1:${stalled.address().port}` };
  const { origin, miniflare } = await startServer({
    port: 0,
    dataDir: temporaryFolder(),
    rateLimits: false,
    variables,
    onLog: () => undefined,
  });
  onTestFinished(async () => {
    await miniflare.dispose();
    stalled.close();
  });
  const table = await makeClient(origin).start();
  await table.as("black", "PUT", "/email", { address: "rene@example.org" });
  await closed.promise;
  await expect
    .poll(async () => (await table.seat("black")).email)
    .toMatchObject({ enabled: true, last: { ok: false } });
});

test.each([
  ["smtps://a:b@mail.example.org", { port: 465, tls: "implicit", login: { user: "a", pass: "b" } }],
  ["smtp://a@x.org:b@mail.example.org", { port: 587, tls: "required", login: { user: "a@x.org", pass: "b" } }],
  ["smtp://127.0.0.1.example.org:2525/", { port: 2525, tls: "required" }],
  ["smtp://LOCALHOST:1025", { host: "localhost", tls: "optional" }],
  ["smtp://[::1]:1025", { host: "::1", tls: "optional" }],
])("%s names a server", (url, server) => expect(parseSmtpUrl(url)).toMatchObject(server));

test.each(["x.org:587", "https://x.org", "smtp://a:1/2@x.org", "smtp://a:5%@x.org", "smtp://x.org?ignoreTLS=true"])(
  "%s names none",
  (url) => expect(parseSmtpUrl(url)).toBeUndefined(),
);

test.each([
  ["RCPT TO", "550 No mailbox <sender@domain.org>", "address"],
  ["RCPT TO", "550 5.1.2 The domain does not exist", "address"],
  ["RCPT TO", "452 4.2.2 Over quota", "address for now"],
  ["RCPT TO", "554 5.7.1 Denied", "site"],
  ["RCPT TO", "553 Sender address rejected", "site"],
  ["RCPT TO", "530 Log in first", "site"],
  ["RCPT TO", "421 Closing", "site"],
  ["RCPT TO", "554 Transaction failed", "site"],
  ["DATA", "554 Transaction failed", "site"],
  ["DATA", "550 message rejected", "site"],
  ["DATA", "550 5.1.1 No such user", "address"],
  ["DATA", "550 Your domain is not verified", "site"],
  ["DATA", "550 Daily quota used up", "site"],
  ["DATA", "451 Try later", "site"],
  ["MAIL FROM", "550 No", "site"],
  ["AUTH PLAIN", "535 No", "site"],
])("%s answered by %s is about the %s", (command, response, expected) => {
  expect(refusalOf({ command, response, responseCode: Number.parseInt(response, 10) })).toBe(expected);
});
