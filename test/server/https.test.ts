import { exports } from "cloudflare:workers";
import { expect, test } from "vitest";

async function answerTo(url, method = "GET") {
  const response = await exports.default.fetch(url, { method, redirect: "manual" });
  await response.arrayBuffer();
  return [response.status, response.headers.get("location"), response.headers.get("strict-transport-security")];
}

test.each([
  ["GET", "gounki.example.org/g/0000000000000000?lang=fr"],
  ["POST", "gounki.example.org/api/games"],
  ["GET", "localhost.example.org/api/contact"],
  ["GET", "127.0.0.1.example.org/api/contact"],
])("%s http://%s is sent to https", async (method, address) => {
  expect(await answerTo(`http://${address}`, method)).toEqual([308, `https://${address}`, null]);
});

test.each([
  ["/api/contact", 200],
  ["/api/nothing", 404],
  ["/api/me", 401],
])("%s keeps a browser on https", async (path, status) => {
  expect(await answerTo(`https://gounki.example.org${path}`)).toEqual([status, null, "max-age=31536000"]);
});

test.each([
  "http://127.0.0.1:8787",
  "http://localhost",
  "http://[::1]:8787",
  "http://a.localhost",
  "https://localhost",
])("%s is left alone", async (origin) => expect(await answerTo(`${origin}/api/contact`)).toEqual([200, null, null]));
