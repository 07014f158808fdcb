import { expect } from "vitest";
import { site, test, visitor } from "./visitor.ts";

test("a static page leaves plain http with its fragment, before it sends anything", async () => {
  const page = await visitor();
  const asked = [];
  await page.route("**", async (route) => {
    const { protocol, pathname } = new URL(route.request().url());
    asked.push(pathname);
    if (protocol === "https:") return route.fulfill({ contentType: "text/html", body: "safe" });
    const answer = await fetch(site.origin + pathname);
    const headers = ["content-type", "content-security-policy"].map((name) => [name, answer.headers.get(name)]);
    return route.fulfill({ headers: Object.fromEntries(headers), body: await answer.text() });
  });
  await page.goto("http://gounki.test/me#key=pk_secret", { waitUntil: "commit" });
  await expect.poll(() => page.url()).toBe("https://gounki.test/me#key=pk_secret");
  expect(asked.filter((path) => path.startsWith("/api/"))).toEqual([]);
});
