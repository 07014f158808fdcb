import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import { startServer } from "../../src/local/server.ts";
import { makeClient } from "./client.ts";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "gounki-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The product as `npm start` serves it, with no games. */
export async function startSite(variables = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "gounki-"));
  const logs: string[] = [];
  const server = await startServer({
    port: 0,
    dataDir,
    rateLimits: false,
    // Tests read the mail that was sent through it.
    explorer: true,
    variables,
    onLog: (line) => logs.push(line),
  });
  async function stop() {
    await server.miniflare.dispose();
    rmSync(dataDir, { recursive: true, force: true });
  }
  return { ...server, ...makeClient(server.origin), logs, stop };
}

/** A site for the tests of one file alone. */
export async function serveSite(variables = {}) {
  const site = await startSite(variables);
  afterAll(site.stop);
  return site;
}

/** A loopback server that lasts as long as the test. */
export async function listen(handle: RequestListener) {
  const server = createServer(handle);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Keeps what it is sent. `answer` decides the status, or "hang" or "drop". */
export async function receiver() {
  const inbox = {
    url: "",
    attempts: [],
    accepted: [],
    answer: (() => 200) as (request) => number | "hang" | "drop",
    headers: {},
  };
  inbox.url = await listen(async (request, response) => {
    const bytes = Buffer.concat(await Array.fromAsync(request));
    const seen = { url: request.url, headers: request.headers, bytes, text: bytes.toString() };
    inbox.attempts.push(seen);
    const status = inbox.answer(seen);
    if (status === "drop") request.socket.destroy();
    if (typeof status !== "number") return;
    if (status < 300) inbox.accepted.push(seen);
    response.writeHead(status, inbox.headers).end("a private answer");
  });
  return inbox;
}
