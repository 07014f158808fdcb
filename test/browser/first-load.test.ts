import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { PAGES } from "../../scripts/build/shell.ts";
import { LANGUAGES } from "../../src/text/languages.ts";
import { SHORT_GAME } from "../support/client.ts";
import { button, chooseLanguage, PHONE, seatUrl, sees, site, test, visitor } from "./visitor.ts";

/** All that a new profile fetches for one address. */
async function firstLoad(url, locale) {
  const page = await visitor({ ...PHONE, locale });
  const responses = [];
  page.on("response", (response) => responses.push(response));
  await page.goto(url, { waitUntil: "networkidle" });
  await page.locator("footer, [data-cell]").first().waitFor();
  const bodies = await Promise.all(responses.map((response) => response.body().catch(() => "")));
  await page.close();
  return { responses, size: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) };
}

// English has the shortest sentences.
test.for(LANGUAGES.filter((lang) => lang !== "en"))(
  "in %s, every page's first load is at most 75 KB gzipped, in that language alone, and all from its own origin",
  async (lang) => {
    const [waiting, playing] = [await site.create(), await site.start({ clock: { perMove: 86_400 } })];
    await playing.play(...SHORT_GAME.slice(0, 7));
    const urls = [
      ...PAGES.filter((page) => page !== "game").map((page) => `${site.origin}/${page === "home" ? "" : page}`),
      seatUrl(site.origin, playing, "white"),
      `${site.origin}/g/${waiting.id}#invite=${waiting.invite}`,
    ];
    const loads = await Promise.all(urls.map((url) => firstLoad(url, lang)));
    for (const [index, { responses, size }] of loads.entries()) {
      const fetched = responses.map((response) => response.url());
      expect([urls[index], size]).toSatisfy(() => size > 5000 && size <= 75_000);
      expect(fetched.filter((url) => !url.startsWith(`${site.origin}/`) || url.includes(".en-"))).toEqual([]);
      expect(fetched).toEqual([...new Set(fetched)]);
      expect(responses[0].headers()["content-security-policy"]).toMatch(/^default-src 'none'; script-src /);
    }
  },
);

test("errors on screen follow a switch of language, which is remembered", async () => {
  const table = await site.start();
  const page = await visitor({ locale: "fr" }, seatUrl(site.origin, table, "white"));
  await button(page, "Saisir").click();
  await page.getByLabel("Saisir un coup").fill("b9-b3");
  await page.keyboard.press("Enter");
  await sees(page, "B9 n’est pas une case.");
  await chooseLanguage(page, "English");
  await sees(page, "B9 is not a cell.");
  expect(await page.getByLabel("Type a move").inputValue()).toBe("b9-b3");

  await page.goto(`${site.origin}/archive?cursor=cut`);
  await sees(page, "cursor: not a value that this site gave out");
  await page.route("**/*.json", (route) => route.abort(), { times: 1 });
  await chooseLanguage(page, "Français");
  await sees(page, "Part of this page has not loaded.");
  await chooseLanguage(page, "Français");
  await sees(page, "cette valeur ne vient pas de ce site");
  expect([await page.locator("html").getAttribute("lang"), await page.title()]).toEqual(["fr", "Archives · Gounki"]);
});
