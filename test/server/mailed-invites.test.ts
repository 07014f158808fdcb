import { expect, test, vi } from "vitest";
import { verdict } from "../support/client.ts";
import { call, create, settled, until } from "./harness.ts";
import { newPlayer, once } from "./people.ts";
import { newAddress, postbox, replyTo } from "./postbox.ts";

/** White has mailed the invite. */
async function invited(terms = {}, address?, { sent, send } = postbox()) {
  const table = await create({ name: "Wanda", ...terms });
  const to = newAddress(address);
  expect((await table.as("white", "POST", "/invite/email", { address: to })).status).toBe(202);
  await settled(table);
  const mail = sent.pop();
  const token = /#invite=(\w+)/.exec(mail.text)[1];
  const use = (step, body = {}, key?) =>
    call("POST", `${table.path}/invite/email/${step}`, { token: key, body: { token, ...body } });
  return { table, sent, send, mail, token, use, address: to };
}

const from = (name, address) => ({ headers: { From: `${name} <${address}>` } });
const next = (sent) => until(() => sent.shift());

async function playerWithAddress(sent) {
  const player = await newPlayer("Basile");
  const address = newAddress();
  await player.call("PUT", "/email", { address });
  await call("POST", "/api/mail/confirm", { body: { token: /confirm=(\w+)/.exec((await next(sent)).text)[1] } });
  return { player, address };
}

test("a whole game is played by mail alone", async () => {
  const { table, sent, mail, token, address } = await invited({ listed: true });
  expect(mail.subject).toBe("Wanda invites you to play Gounki");
  const seat = await table.seat("white");
  expect(seat.mailedInvites).toEqual([{ address, status: "sent" }]);
  expect(JSON.stringify(seat)).not.toContain(token);

  const yes = [
    `Yes, I'd love to!\n\nIf this mail is not meant for you, please delete it.\n\n${mail.text}`,
    from('"Basile M."', address),
  ];
  for (const _ of [1, 2]) expect(await replyTo(mail, ...yes)).toBeUndefined();
  expect(await table.read()).toMatchObject({
    status: "playing",
    listed: false,
    players: { black: { name: "Basile M." } },
  });
  expect((await next(sent)).text).toMatch(/^You have joined the game\. We will write.*You play Black/s);

  await table.play("b2-b3");
  await replyTo(await next(sent), "a7-a6");
  await table.play("b3-b4");
  await replyTo(await next(sent), "resign");
  expect((await next(sent)).text).toMatch(/^You lost/);
  expect([(await table.read()).moves, sent]).toEqual([["b2-b3", "a7-a6", "b3-b4"], []]);

  await call("POST", "/api/mail/link", { body: { address } });
  const recovery = { token: /recover=(\w+)/.exec((await next(sent)).text)[1] };
  const { key } = (await call("POST", "/api/mail/recover", { body: recovery })).body;
  expect((await call("GET", "/api/me/games", { token: key })).body).toMatchObject({
    name: "Basile M.",
    games: [{ id: table.id }],
  });
});

test("whoever joins on their own turn can answer the first mail with a move", async () => {
  const { table, sent, mail, address } = await invited();
  await table.play("b2-b3");
  await replyTo(mail, "yes", from(`"${address}"`, address));
  await replyTo(await next(sent), "a7-a6");
  expect(await table.read()).toMatchObject({ ply: 2, players: { black: { name: "" } } });
  expect(await replyTo(mail, "b7-c6")).toContain("Reply to your latest mail");
});

test("the button makes a player, and later opens that seat until its link is replaced", async () => {
  const { table, use, address } = await invited();
  expect((await use("check")).body).toMatchObject({ address, hasPlayer: false });
  const { key, seat } = (await use("accept", { name: "Basile" })).body;
  expect((await call("GET", "/api/me", { token: key })).body).toMatchObject({
    name: "Basile",
    email: { address, confirmed: true },
  });
  const again = (await use("accept")).body;
  expect([again.seat, again.key, (await use("check")).body.seat]).toEqual([seat, undefined, seat]);
  await call("POST", `${table.path}/seat/token`, { token: key, headers: once() });
  for (const step of ["check", "accept"]) expect(verdict(await use(step))).toBe("409 seat_taken");
});

test.each(["turns", "digest"])("an inbox that has a player, with %s by mail, gets no second one", async (mode) => {
  const box = postbox();
  const { player, address } = await playerWithAddress(box.sent);
  await player.call("PUT", "/email", { address, mode });
  const { table, use } = await invited({}, address, box);
  expect((await use("accept", { name: "Other" })).body.key).toBeUndefined();
  expect(await player.games()).toMatchObject([{ id: table.id, players: { black: { name: "Basile" } } }]);
  await next(box.sent);
  await table.play("b2-b3");
  await replyTo(await next(box.sent), "a7-a6");
  expect((await table.read()).ply).toBe(2);
});

test("a browser's player takes the game, and the mail's reader gets neither their seat nor their key", async () => {
  const { table, use, address } = await invited();
  const player = await newPlayer("Basile");
  const { proof } = (await use("accept", {}, player.key)).body;
  expect([(await player.games())[0].id, (await player.call("GET", "")).body.email]).toEqual([table.id, null]);
  for (const step of ["check", "accept"]) expect(verdict(await use(step))).toBe("409 seat_taken");
  expect((await player.call("PUT", "/email", { address, proof })).body.confirmed).toBe(true);
});

test("only a yes from that inbox takes the seat; a no is shown, and anything else is answered three times", async () => {
  const { table, sent, mail } = await invited();
  expect(await replyTo(mail, "yes", { from: newAddress() })).toContain("not valid");
  for (const text of ["yes\nactually no, too busy", "Who is this?", "Yes, but not now", mail.text, "maybe", "b2-b3"])
    await replyTo(mail, text);
  await settled(table);
  expect(sent.map(({ text }) => text.includes("You have not joined yet"))).toEqual([true, true, true]);
  await replyTo(mail, "No, thanks");
  expect([(await table.read()).status, (await table.seat("white")).mailedInvites[0].status]).toEqual([
    "waiting",
    "declined",
  ]);
});

test("a mailed invite ends with its invite, and a late yes is told why", async () => {
  const [replaced, taken] = [await invited(), await invited()];
  await replaced.table.as("white", "POST", "/invite");
  await taken.table.join();
  expect([verdict(await replaced.use("accept")), (await replaced.table.seat("white")).mailedInvites]).toEqual([
    "403 bad_invite",
    [],
  ]);
  expect(await replyTo(taken.mail, "yes")).toMatch(/taken/);
  expect(verdict(await taken.use("accept", { token: "m_guess" }))).toBe("403 bad_invite");
});

test("it is limited as a confirmation is, heeds an opt-out, and carries no link of the inviter's", async () => {
  const { table, mail, address } = await invited({ name: "see evil.com" });
  expect(mail.subject + mail.text).not.toContain("evil");
  const send = async (to) => verdict(await table.as("white", "POST", "/invite/email", { address: to }));
  expect((await table.as("white", "PUT", "/email", { address })).status).toBe(202);
  expect([await send(address), await send(address)]).toEqual([expect.stringMatching(/^202/), "429 rate_limited"]);
  await call("POST", `/api/mail/unsubscribe?scope=all&${/token=\w+&game=\w+/.exec(mail.headers["List-Unsubscribe"])}`);
  expect(await send(address)).toBe("403 address_blocked");
  for (const _ of [1, 2, 3, 4]) await send(newAddress());
  expect(await send(newAddress())).toBe("409 too_many_invites");
});

test("an invite that the mail service refuses is shown as failed", async () => {
  const { table, send } = await invited();
  send.mockRejectedValue({ code: "E_RECIPIENT_SUPPRESSED" });
  await table.as("white", "POST", "/invite/email", { address: newAddress() });
  await vi.waitFor(async () => expect((await table.seat("white")).mailedInvites[1].status).toBe("failed"));
});

test("confirming leads to the game where the address was typed, the first time only", async () => {
  const { sent } = postbox();
  const player = await newPlayer();
  const [, table] = [await player.start({ clock: { perMove: 600 } }), await player.start()];
  await player.call("PUT", "/email", { address: newAddress(), game: table.id });
  const body = { token: /confirm=(\w+)/.exec((await next(sent)).text)[1] };
  const confirm = async (headers) =>
    (await call("POST", "/api/mail/confirm", { body: { ...body, withSeat: true }, headers })).body.seatUrl;
  const same = once();
  const url = expect.stringContaining(`${table.id}#seat=${table.tokens.white}`);
  expect([await confirm(same), await confirm(same), await confirm(once())]).toEqual([url, url, undefined]);
});

test("cancelling a new address leaves mail that was stopped off", async () => {
  const { sent } = postbox();
  const { player, address } = await playerWithAddress(sent);
  await player.call("POST", "/email/test");
  const { headers } = await next(sent);
  await call("POST", `/api/mail/unsubscribe?${/token=\w+&game=\w+/.exec(headers["List-Unsubscribe"])}`);
  await player.call("PUT", "/email", { address: newAddress() });
  const { email } = (await player.call("DELETE", "/email/next")).body;
  expect([email.address, email.enabled, email.next]).toEqual([address, false, undefined]);
});
