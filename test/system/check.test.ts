import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/local/server.ts";
import { OPERATOR_TOKEN, run } from "../support/operator.ts";
import { listen, serveSite, temporaryFolder } from "../support/site.ts";

const site = await serveSite({ OPERATOR_TOKEN });

test("a site that works passes every part, and is left with no game or player", async () => {
  expect((await run("check", [site.origin])).match(/^\S+/gm)).toEqual(Array(11).fill("ok"));
  const { workloads } = (await site.call("GET", "/api/status/rooms", { token: OPERATOR_TOKEN })).body;
  expect([workloads, await run("status", [site.origin])]).toEqual([[], expect.stringContaining("Players: 0")]);
});

test("behind a proxy that takes no sockets and lacks a file, only those parts fail, and each names a cause", async () => {
  const proxy = await listen((incoming, outgoing) => {
    if (incoming.headers.upgrade || incoming.url === "/widget.js") return void outgoing.writeHead(404).end();
    const { method, headers } = incoming;
    incoming.pipe(
      request(site.origin + incoming.url, { method, headers }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  const output = await run("check", [proxy], "");
  expect(output.match(/FAILED .*/g)).toEqual([
    expect.stringMatching(/The socket.*WebSockets are off/),
    expect.stringMatching(/The computer.*WebSockets are off/),
    expect.stringMatching(/An alarm.*WebSockets are off/),
    expect.stringMatching(/The widget.*not uploaded/),
  ]);
  expect([output, await run("status", [site.origin])]).toEqual([
    expect.stringMatching(/^failed/),
    expect.stringContaining("in progress: 0"),
  ]);
});

test.each([
  [429, "<h1>Error 1027</h1>", "requests for today are spent"],
  [302, "", "The address redirects"],
  [200, "<h1>A blog</h1>", "not the site's address"],
])("an answer of %i %s is explained", async (status, body, cause) => {
  const other = await listen((_, response) => response.writeHead(status).end(body));
  expect(await run("check", [other])).toMatch(new RegExp(`^failed: FAILED .*${cause}.*\\n$`));
});

test("a local site shows its stored data to nobody unless it is asked to", async () => {
  const { origin, miniflare } = await startServer({
    port: 0,
    dataDir: temporaryFolder(),
    rateLimits: false,
    onLog: () => undefined,
  });
  onTestFinished(() => miniflare.dispose());
  const statusAt = async (address) => (await fetch(`${address}/cdn-cgi/local/explorer/api/d1/database`)).status;
  expect([await statusAt(origin), await statusAt(site.origin)]).toEqual([404, 200]);
});
