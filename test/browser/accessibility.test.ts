import axe from "axe-core";
import { expect } from "vitest";
import { PAGES } from "../../scripts/build/shell.ts";
import { SHORT_GAME } from "../support/client.ts";
import { inbox } from "../support/local-mail.ts";
import { button, cell, deviceOf, enter, fromMenu, PHONE, playerOf, sees, site, test } from "./visitor.ts";

/** The only rules whose findings a theme can change. */
const ABOUT_COLORS = ["color-contrast", "link-in-text-block"];

test("axe finds nothing serious on any page or panel, light or dark, and nothing overflows a phone", async () => {
  const [waiting, playing, finished] = [
    await site.create(),
    await site.start({ clock: { bank: 9000, increment: 9 } }),
    await site.start({ listed: true }),
  ];
  await playing.play(...SHORT_GAME.slice(0, 8));
  await playing.as("black", "POST", "/messages", { text: "x".repeat(300) });
  await playing.as("black", "POST", "/offers", { kind: "draw" });
  await finished.play(...SHORT_GAME);
  const { key } = (await site.call("POST", "/api/players", { body: { name: "Ada" } })).body;
  const { challenge } = (await site.call("POST", "/api/challenges", { token: key, body: { clock: { perMove: 600 } } }))
    .body;
  const terms = { name: "W".repeat(60), clock: { perMove: 600 }, maxEntrants: 10 };
  const { tournament } = (await site.call("POST", "/api/tournaments", { token: key, body: terms })).body;
  for (let count = 0; count < terms.maxEntrants; count++) {
    const token = (await site.call("POST", "/api/players", { body: { name: "W".repeat(40) } })).body.key;
    await site.call("POST", `/api/tournaments/${tournament.id}/entrants`, { token, body: {} });
  }
  const mailbox = inbox(site.origin);
  await playing.as("white", "PUT", "/email", { address: mailbox.address });
  const [token] = /(?<=confirm=)\w+/.exec((await mailbox.next()).text);
  await site.call("POST", `${playing.path}/email/confirm`, { body: { token } });
  const [unsubscribePath] = /\/mail#unsubscribe\S+/.exec((await mailbox.next()).text);
  const page = await deviceOf(await playerOf("white", playing, finished), PHONE);
  const findings = [];
  const audited = new Set();
  async function audit(name) {
    await page.evaluate(`if (!window.axe) { ${axe.source} }`);
    await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) Object.assign(details, { name: "", open: true });
    });
    audited.add(await page.evaluate(() => /(\w+)-page/.exec(document.body.className)[1]));
    for (const [colorScheme, runOnly] of [["dark", ABOUT_COLORS], ["light"]]) {
      await page.emulateMedia({ colorScheme });
      const options = { iframes: false, resultTypes: ["violations"], ...(runOnly && { runOnly }) };
      const violations = await page.evaluate(async (given) => (await window.axe.run(given)).violations, options);
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      findings.push(...serious.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} ${nodes[0].html}`));
    }
    if ((await page.evaluate(() => document.documentElement.scrollWidth)) > PHONE.viewport.width) {
      findings.push(`${name}: too wide`);
    }
  }

  const pages = {
    [`/g/${waiting.id}#invite=${waiting.invite}`]: "Join the game",
    [`/embed/${playing.id}`]: "Zoé vs René",
    [`/g/${finished.id}#seat=${finished.tokens.black}`]: "Play again",
    "/g/0000000000000000": "nothing at this address",
    "/nowhere": "Page not found",
    "/": "My games",
    "/me": "Use on another device",
    "/history": "Download all my games",
    "/tournament": "Its name",
    [`/t/${tournament.id}`]: "Download the games",
    "/archive": "Zoé vs René",
    "/rules": "Fine points",
    "/privacy": "nightly backups",
    "/learn": "The round",
    "/play": "Your turn",
    "/two": "White to move",
    [`/c/${challenge.id}`]: "Ada",
    [`/mail#confirm=${token}&game=${playing.id}`]: "Confirm",
    [`/embed#record=${encodeURIComponent('[White "Ada"] [Black "Bo"] 1. b2-b3 {A quiet start} a7-a6')}`]: "Ada",
    "/puzzles": "Find the best move",
    [unsubscribePath]: "Stop all mail",
    [`/analysis#game=${finished.id}`]: "Review the game",
    [`/g/${playing.id}#seat=${playing.tokens.white}`]: "offers a draw",
  };
  for (const [path, text] of Object.entries(pages)) {
    await page.goto(site.origin + path);
    await sees(page, text);
    await audit(path);
  }
  await cell(page, "b5").tap();
  await audit("entering a move");
  await page.locator(".toolbar > :last-child").click();
  await button(page, /^Chat/).tap();
  await page.getByRole("log").waitFor();
  await audit("chat");
  for (const panel of ["Share", "My private link", "Notifications", "Vacation"]) {
    await fromMenu(page, panel);
    await page.getByRole("dialog").locator("button, summary").nth(1).waitFor();
    await audit(panel);
    await button(page, "Close").tap();
  }
  await page.reload();
  await button(page, "Explore").tap();
  await button(page, "Back to the game").waitFor();
  await enter(page, "b5-b6", { touch: true });
  await audit("exploring");
  expect(findings).toEqual([]);
  expect(audited).toEqual(new Set(PAGES));
});
