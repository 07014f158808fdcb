import { expect } from "vitest";
import { inbox } from "../support/local-mail.ts";
import { listen } from "../support/site.ts";
import { players } from "./players.ts";
import { button, PHONE, sees, setting, site, test, visitor } from "./visitor.ts";

const { call, newKey } = players(site.origin);

test("a new phone gets the games back by a mailed link, which opening alone does not use up", async () => {
  const key = await newKey();
  const mailbox = inbox(site.origin);
  const nextLink = async () => /http\S+/.exec((await mailbox.next()).text)[0];
  await call("PUT", "/me/email", key, { address: mailbox.address, mode: "digest" });
  const phone = await visitor(PHONE, await nextLink());
  await button(phone, "Confirm my address").tap();
  await sees(phone, "about your games");

  await phone.goto(`${site.origin}/me`);
  await phone.getByLabel("Confirmed address").fill(mailbox.address);
  await button(phone, "Mail me my link").tap();
  await sees(phone, "a link is on its way");
  const link = await nextLink();
  await phone.goto(link);
  await phone.reload();
  await button(phone, "Open my games").tap();
  await button(phone, "It is mine: use it here").tap();
  await expect.poll(() => phone.evaluate(() => JSON.stringify(localStorage)).catch(() => "")).toContain(key);

  const late = await visitor(PHONE, link);
  await button(late, "Open my games").tap();
  await sees(late, "used already");
});

test("the cards tell the truth after a save, and Settings names the games that are quiet", async () => {
  const key = await newKey();
  const [mailbox, hook] = [inbox(site.origin), await listen((_, response) => response.writeHead(410).end())];
  await call("PUT", "/me/email", key, { address: mailbox.address });
  await call("POST", "/mail/confirm", undefined, { token: /confirm=(\w+)/.exec((await mailbox.next()).text)[1] });
  await call("PUT", "/me/webhook", key, { url: await listen((_, response) => response.writeHead(503).end()) });
  const [table, other] = [await site.create({}, key), await site.create({}, key)];
  for (const game of [table, other]) await game.join();
  await call("PUT", `/me/muted/${table.id}`, key, {});
  const page = await visitor(PHONE, `${site.origin}/rules`);
  await page.evaluate((kept) => localStorage.setItem("gounki.player", JSON.stringify(kept)), { key, cookieAt: 0 });
  await page.goto(`${site.origin}/me`);

  const quiet = page.getByRole("region", { name: "Games that you do not hear of" });
  await sees(quiet, "Zoé vs René");
  await button(quiet, "Unmute").tap();
  await quiet.waitFor({ state: "detached" });

  const chat = await setting(page, "Chat room or webhook");
  await button(chat, "Change the URL").tap();
  await chat.getByLabel("Webhook URL").fill(hook);
  await button(chat, "Save").tap();
  await sees(chat, "Turned off after a failure: the server answered 410");

  const mail = await setting(page, "By email");
  await button(mail, "Edit the address").tap();
  await mail.getByLabel("Email address").fill("typo@example.org");
  await button(mail, "Save").tap();
  await sees(mail, `Mail goes to ${mailbox.address} until`);
  await button(mail, "Keep the old address").tap();
  await mail.getByText("typo@example.org").waitFor({ state: "detached" });
  await button(mail, "Turn off").tap();
  await button(mail, "Email me").waitFor();
  expect(await mail.getByLabel("Email address").inputValue()).toBe("");
});
