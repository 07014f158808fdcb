import { expect } from "vitest";
import { inbox } from "../support/local-mail.ts";
import { button, deviceOf, enter, keyIn, PHONE, playerOf, sees, site, test, visitor } from "./visitor.ts";

const linkIn = async (mailbox) => /http\S+/.exec((await mailbox.next()).text)[0];

test("an invite is mailed from its card, and its button makes a player who is mailed their turns", async () => {
  const key = await playerOf("white");
  const table = await site.create({}, key);
  const mailbox = inbox(site.origin);
  const host = await deviceOf(key, PHONE, `/g/${table.id}`);
  await button(host, "Invite by email").tap();
  await host.getByLabel("Your opponent’s email address").fill(mailbox.address);
  await button(host, "Send the invite").tap();
  await sees(host, `The invite was sent to ${mailbox.address}`);

  const link = await linkIn(mailbox);
  const friend = await visitor(PHONE, link);
  await sees(friend, `We will write to ${mailbox.address}`);
  await friend.getByLabel("Your name").fill("Basile");
  await button(friend, "Join the game").tap();
  await sees(friend, "Waiting for Zoé");
  const { body } = await site.call("GET", "/api/me", { token: await keyIn(friend) });
  expect(body).toMatchObject({ name: "Basile", gamesInProgress: 1, email: { confirmed: true } });

  const elsewhere = await visitor(PHONE, link);
  await sees(elsewhere, "You are playing as Basile");
  expect(await keyIn(elsewhere)).toBeUndefined();
});

test("a player brings a mailed invite to their own games, and turns mail on with no further mail", async () => {
  const table = await site.create();
  const mailbox = inbox(site.origin);
  await table.as("white", "POST", "/invite/email", { address: mailbox.address });
  const key = await playerOf("black");
  const page = await deviceOf(key, PHONE, "/");
  await page.goto(await linkIn(mailbox));
  await button(page, "Join the game").tap();
  await button(page, "Tell me when it is my turn").tap();
  await button(page, "Email me").tap();
  await sees(page, `${mailbox.address} · On.`);
  expect(await keyIn(page)).toBe(key);
});

test.each(["the same", "another"])("confirming an address in %s browser leads back to the game", async (which) => {
  const key = await playerOf("white");
  const table = await site.create({}, key);
  await table.join();
  const mailbox = inbox(site.origin);
  const page = await deviceOf(key, PHONE, "/");
  await sees(page, "René");
  await page.goto(`${site.origin}/g/${table.id}`);
  await button(page, "Tell me when it is my turn").tap();
  await page.locator("[name=address]:focus").fill(mailbox.address);
  await button(page, "Email me").tap();

  const reader = which === "another" ? await visitor(PHONE) : page;
  await reader.goto(await linkIn(mailbox));
  if (which === "another") await button(reader, "Confirm my address").tap();
  await reader.getByRole("link", { name: "Go to the game" }).tap();
  await enter(reader, "b2-b3", { confirm: true, touch: true });
  await sees(reader, "Waiting for René");
});

test("the footer's API is a reference that opens with a game, and asks no other site for anything", async () => {
  const page = await visitor({}, `${site.origin}/rules`);
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.getByRole("link", { name: "API" }).click();
  await sees(page, "A game in five calls");
  await sees(page, "Mail the invite");
  expect([...origins]).toEqual([site.origin]);
});
