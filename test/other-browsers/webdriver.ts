import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished } from "vitest";
import { listen, temporaryFolder } from "../support/site.ts";
import type { Browser } from "./browsers.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a browser that lasts as long as the test, and returns the way to send it WebDriver commands. */
export async function startSession({ driver, capabilities }: Browser) {
  const port = await freePort();
  const [command, ...args] = driver(port);
  // Whatever is not for loopback goes to this proxy, and no further.
  const deadEnd = new URL(await listen((_, response) => response.writeHead(403).end())).host;
  const proxy = { proxyType: "manual", httpProxy: deadEnd, sslProxy: deadEnd, noProxy: ["127.0.0.1"] };

  const home = temporaryFolder();
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8" };
  // A group of its own, so that the display and the browser end with the driver.
  const child = spawn(command, args, { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!);
    await closed;
  });

  async function send(method: string, path: string, body?: object) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  const explain = (error: Error) => Promise.reject(new Error(`The browser did not start: ${error.message}\n${log}`));
  await expect.poll(() => send("GET", "/status").catch(explain)).toMatchObject({ ready: true });
  const wanted = { capabilities: { alwaysMatch: { ...capabilities, proxy } } };
  const { sessionId } = await send("POST", "/session", wanted).catch(explain);
  onTestFinished(() => send("DELETE", `/session/${sessionId}`));
  return (method: string, path: string, body?: object) => send(method, `/session/${sessionId}${path}`, body);
}
