import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { OPERATOR_TOKEN } from "../support/operator.ts";
import { listen, serveSite, temporaryFolder } from "../support/site.ts";

/** It stands for the site that was uploaded, which a deploy ends by checking. */
const site = await serveSite({ OPERATOR_TOKEN });

/** Cloudflare's API, as far as wrangler uses it here. It notes what changes the account. */
async function fakeCloudflare(refusals = {}) {
  const account = { databases: [], applied: [], changes: [], upload: "", namespaces: [], secrets: [] };
  const routes = {
    "GET /d1/database": (_, query) => (Number(query.get("page")) > 1 ? [] : account.databases),
    "GET /d1/database/gounki": () => account.databases[0],
    "GET /storage/kv/namespaces": (_, query) => (Number(query.get("page")) > 1 ? [] : account.namespaces),
    "POST /storage/kv/namespaces"(body) {
      account.changes.push("namespace");
      account.namespaces.push({ id: "a".repeat(32), title: JSON.parse(body).title });
      return account.namespaces[0];
    },
    "GET /workers/scripts/gounki/secrets": () => account.secrets,
    "PUT /workers/scripts/gounki/secrets"(body) {
      account.changes.push("secret");
      account.secrets.push(JSON.parse(body));
      return account.secrets[0];
    },
    "POST /d1/database"(body) {
      account.location = JSON.parse(body).primary_location_hint;
      account.changes.push("database");
      account.databases.push({ name: "gounki", uuid: "11111111-1111-4111-8111-111111111111" });
      return account.databases[0];
    },
    "POST /d1/database/11111111-1111-4111-8111-111111111111/query"(body) {
      const name = /values \('(.+\.sql)'\)/i.exec(JSON.parse(body).sql)?.[1];
      if (name) account.changes.push(name) && account.applied.push({ name });
      return [{ success: true, meta: { duration: 0 }, results: body.includes("SELECT") ? account.applied : [] }];
    },
    "PUT /workers/scripts/gounki"(body) {
      account.changes.push("worker");
      account.upload = body;
      return { id: "gounki", deployment_id: "1" };
    },
    "POST /workers/scripts/gounki/assets-upload-session": () => ({ jwt: "token", buckets: [] }),
    "PUT /workers/scripts/gounki/schedules": (body) => ({ schedules: JSON.parse(body) }),
    "GET /workers/subdomain": () => ({ subdomain: "operator" }),
    "GET /workers/scripts/gounki/subdomain": () => ({ enabled: true, previews_enabled: true }),
    "POST /workers/scripts/gounki/subdomain": () => ({ enabled: true, previews_enabled: true }),
  };
  const url = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://x");
    response.setHeader("content-type", "application/json");
    const refusal = refusals[pathname.replace("/accounts/1", "")];
    if (refusal)
      return response
        .writeHead(refusal.errors ? 403 : 200)
        .end(JSON.stringify({ success: !refusal.errors, ...refusal }));
    const result = routes[`${request.method} ${pathname.replace("/accounts/1", "")}`]?.(
      await text(request),
      searchParams,
    );

    const errors = result ? [] : [{ code: pathname.includes("/d1/") ? 7404 : 10007, message: "not found" }];
    response.writeHead(result ? 200 : 404).end(JSON.stringify({ success: !!result, result, errors }));
  });
  async function deploy(args = [], variables = {}) {
    const env = {
      ...process.env,
      CLOUDFLARE_API_BASE_URL: url,
      CLOUDFLARE_API_TOKEN: "test",
      CLOUDFLARE_ACCOUNT_ID: refusals["/accounts"] ? undefined : "1",
      XDG_CONFIG_HOME: temporaryFolder(),
      SITE_URL: site.origin,
      OPERATOR_TOKEN: "",
      GITHUB_ACTIONS: "",
      GITLAB_CI: "",
      ...variables,
    };
    return (await promisify(execFile)("npm", ["run", "deploy", "--", ...args], { env })).stdout;
  }
  return { account, deploy };
}

test("the dry run changes nothing, and the bundle stays small enough to start quickly", async () => {
  const { account, deploy } = await fakeCloudflare();
  const folder = temporaryFolder();
  expect(await deploy(["--dry-run", "--outdir", folder])).toMatch(/env\.ROOMS[\s\S]*env\.DB[\s\S]*env\.LIMITER/);
  expect(gzipSync(readFileSync(join(folder, "index.js"))).length).toBeLessThan(500_000);
  expect(account.changes).toEqual([]);
});

test("a deploy makes the storage, uploads and checks; a second one only uploads and checks", async () => {
  const { account, deploy } = await fakeCloudflare();
  const config = readFileSync("wrangler.toml", "utf8");
  const first = await deploy([], { LOCATION: "weur", OPERATOR_TOKEN });
  expect(first).toMatch(
    /gounki.operator.workers.dev[\s\S]*ok +The check has cleaned up[\s\S]*Still unset.*\n +CONTACT/,
  );
  expect([account.location, account.upload]).toEqual(["weur", expect.stringMatching(/"LOCATION"[^}]*"weur"/)]);
  expect(await deploy()).toContain("ok      A game is played");
  expect(account.changes.filter((change) => !/^(?!0000)\d{4}_/.test(change))).toEqual([
    "database",
    "namespace",
    "0000_archive.sql",
    "worker",
    "secret",
    "worker",
  ]);
  const { bindings, code_update_strategy } = JSON.parse(/^\{"main_module.*/m.exec(account.upload)[0]);
  expect(code_update_strategy).toEqual({ mode: "immediate" });
  expect(bindings.map(({ name }) => name).sort()).toEqual([
    "ASSETS",
    "BACKUPS",
    "DB",
    "HEARTBEAT",
    "HEAVY_WORK",
    "LIMITER",
    "MAINTENANCE",
    "PLAYERS",
    "ROOMS",
    "TOURNAMENTS",
  ]);
  expect(bindings.find(({ name }) => name === "BACKUPS").namespace_id).toBe(account.namespaces[0].id);
  expect(readFileSync("wrangler.toml", "utf8")).toBe(config);
});

test("a new Worker finds the backups of the one before, and its token is shown once, even if the check fails", async () => {
  const { account, deploy } = await fakeCloudflare();
  account.namespaces.push({ id: "b".repeat(32), title: "gounki-backups" });
  // The site that stands in does not know the new token.
  const { stdout, stderr } = await deploy().catch((error) => error);
  expect([stderr, account.upload]).toEqual([
    expect.stringContaining("the check failed"),
    expect.stringContaining("b".repeat(32)),
  ]);
  expect(account.secrets).toMatchObject([{ name: "OPERATOR_TOKEN", text: expect.stringMatching(/^\w{48}$/) }]);
  expect(stdout.split(account.secrets[0].text)).toHaveLength(2);
});

const ACCOUNTS = ["1", "2"].map((id) => ({ id, name: `Account ${id}` }));
const TWO_ACCOUNTS = {
  "/accounts": { result: ACCOUNTS },
  "/memberships": { result: ACCOUNTS.map((account) => ({ id: account.id, account })) },
};

test.each([
  ["two accounts", TWO_ACCOUNTS, "You have several Cloudflare accounts"],
  [
    "a token without D1",
    { "/d1/database": { errors: [{ code: 10000, message: "Authentication error" }] } },
    "no right to D1",
  ],
  [
    "a token without KV",
    { "/storage/kv/namespaces": { errors: [{ code: 10000, message: "Authentication error" }] } },
    "no right to KV",
  ],
])("someone with %s is told so, and nothing is changed", async (_, refusals, advice) => {
  const { account, deploy } = await fakeCloudflare(refusals);
  await expect(deploy()).rejects.toThrow(advice);
  expect(account.changes).toEqual([]);
});
