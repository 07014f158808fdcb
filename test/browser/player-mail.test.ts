import { expect } from "vitest";
import { inbox } from "../support/local-mail.ts";
import { players } from "./players.ts";
import { button, PHONE, sees, site, test, visitor } from "./visitor.ts";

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
