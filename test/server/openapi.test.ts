import { expect, test } from "vitest";
import released from "../fixtures/openapi-format-3.json";
import { departuresFrom } from "../support/documented.ts";
import { call, start } from "./harness.ts";

const today = (await call("GET", "/api/openapi.json")).body;

const codesIn = (text) => text?.match(/`\w+`/g) ?? [];
const keyed = (parameters) =>
  Object.fromEntries(Object.values(parameters ?? []).map((parameter) => [parameter.name, parameter]));
const LIMITS = ["required", "maxLength", "minLength", "maximum", "minimum", "maxItems", "pattern", "enum"];

/** The places where `now` would break a program written against `before`. Additions break nothing, unless they are demands. */
function breaks(before, now, path = "") {
  if (typeof before !== "object" || before === null || typeof now !== "object" || now === null) {
    return before === now ? [] : [path];
  }
  const inRequest = /\/(requestBody|parameters)/.test(path) && !path.startsWith("/webhooks");
  const demands = inRequest ? LIMITS.filter((key) => now[key] && !(key in before)) : [];
  const demanded = Object.keys(keyed(now.parameters)).filter(
    (name) => keyed(now.parameters)[name].required && !keyed(before.parameters)[name],
  );
  const changes = Object.keys(before).flatMap((key) => {
    const here = `${path}/${key}`;
    const [old, fresh] = [before[key], now[key]];
    const lacks = (wanted, given) => (wanted.every((item) => given?.includes(item)) ? [] : [here]);
    if (key === "description" && typeof old === "string") return lacks(codesIn(old), codesIn(fresh));
    if (key === "summary" || key === "example") return [];
    if (inRequest && /^max(Length|imum|Items)$/.test(key)) return fresh < old ? [here] : [];
    if (inRequest && key === "minimum") return fresh > old ? [here] : [];
    if (key === "parameters") return breaks(keyed(old), keyed(fresh), here);
    if (key === "required" && Array.isArray(old)) return inRequest ? lacks(fresh ?? [], old) : lacks(old, fresh);
    return key === "enum" ? lacks(old, fresh) : breaks(old, fresh, here);
  });
  return [...[...demands, ...demanded].map((key) => `${path}/${key}`), ...changes];
}

test("the document keeps all of the last release's, except a code that was never sent and the null invite of a game against the computer", () => {
  // The answer to a move has all of a game's fields, though no longer by reference.
  const moved = ({ paths }) => paths["/api/games/{id}/moves"].post.responses[200].content["application/json"];
  const before = structuredClone(released);
  moved(before).schema = before.components.schemas.Game;
  // A tournament's cursor may have one more digit.
  const cursor = before.paths["/api/tournaments/{id}/record"].get.parameters.find(({ name }) => name === "cursor");
  cursor.schema.pattern = cursor.schema.pattern.replace("{1,3}", "{1,4}");
  expect(breaks(before, today)).toEqual([
    "/paths//api/games/post/responses/201/content/application/json/schema/properties/invite/type",
    "/paths//api/games/{id}/live/get/responses/429/description",
  ]);
});

test("any site may read the document, and keep it for an hour", async () => {
  const { headers } = await call("GET", "/api/openapi.json");
  expect([headers.get("access-control-allow-origin"), headers.get("cache-control")]).toEqual([
    "*",
    "public, max-age=3600",
  ]);
});

const create = (document) => document.paths["/api/games"].post;
const body = (document) => create(document).requestBody.content["application/json"].schema;

test.each([
  ["a lost route", (document) => delete document.paths["/api/archive"], 1],
  ["a lost field", (document) => delete document.components.schemas.Game.properties.ply, 1],
  [
    "a changed type",
    (document) => Object.assign(document.components.schemas.Game.properties.ply, { type: "string" }),
    1,
  ],
  ["a lost code", (document) => Object.assign(create(document).responses[422], { description: "`other`" }), 1],
  ["a lowered limit", (document) => body(document).properties.name.maxLength--, 1],
  ["a raised limit", (document) => body(document).properties.name.maxLength++, 0],
  ["a new demand", (document) => Object.assign(body(document), { required: ["name"] }), 1],
  ["a new required header", (document) => create(document).parameters.push({ name: "x", required: true }), 1],
  ["a new optional field", (document) => Object.assign(body(document).properties, { x: { type: "string" } }), 0],
])("the check judges %s", (_, change, count) => {
  const changed = structuredClone(today);
  change(changed);
  expect(breaks(today, changed)).toHaveLength(count);
});

test("the check of answers finds each kind of departure from the document", async () => {
  const departures = departuresFrom(today);
  const { path } = await start();
  const answer = await call("GET", path);
  const refusal = await call("GET", "/api/games/none");
  const changed = (fields) => ({ ...answer, body: { ...answer.body, ...fields } });
  const { ply: _, ...withoutPly } = answer.body;
  const faults = [
    { ...answer, status: 201 },
    { ...answer, headers: new Headers({ "content-type": "text/plain" }) },
    { ...answer, body: withoutPly },
    changed({ ply: "0" }),
    changed({ token: "secret" }),
    changed({ players: { white: { name: "", token: "secret" }, black: null } }),
    { ...refusal, body: { ...refusal.body, code: "stale" } },
  ];
  expect(departures("GET", path, answer)).toEqual([]);
  expect(faults.filter((fault) => departures("GET", path, fault).length === 0)).toEqual([]);
  expect(departures("GET", "/api/unknown", answer)).toEqual(["the route is not documented"]);
});
