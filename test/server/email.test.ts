import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import worker from "../../src/server/index.ts";
import { makeClient, verdict } from "../support/client.ts";
import { call, create, IN_THE_WORKER, ORIGIN, ring, settled, skip, socketTo, start, wake } from "./harness.ts";
import { confirmAddress, newAddress, postbox } from "./postbox.ts";

const firstLines = (sent) => sent.map(({ text }) => text.split("\n")[0]);

/** Black reads mail, and has just been told of b2-b3. */
async function blackToMove(terms = {}, options = {}) {
  const { sent, send } = postbox();
  const table = await start(terms);
  const known = await confirmAddress(table, "black", sent, options);
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: "Try\nc7-c6 <b>" });
  await settled(table);
  return { table, sent, send, known, mail: sent[0] };
}

test("a muted opponent's messages are not mailed, and unmuting repeats none that was", async () => {
  const { table, sent } = await blackToMove();
  await table.as("black", "PUT", "/seat/mute");
  await table.play("a7-a6");
  await table.as("white", "POST", "/moves", { move: "b3-b4", ply: 2, message: "Rude" });
  await settled(table);
  await table.as("black", "DELETE", "/seat/mute");
  await table.play("c7-c6", "f2-f3");
  await settled(table);
  expect(sent.map(({ text }) => text.match(/Try|Rude/g))).toEqual([["Try"], null, ["Rude"]]);
});

describe("confirming", () => {
  test("an address gets one mail, with nothing chosen by the asker, and no more until it confirms", async () => {
    const { sent } = postbox();
    const table = await start({ name: "Buy pills" });
    const address = newAddress();
    for (const _ of [1, 2]) expect((await table.as("white", "PUT", "/email", { address })).status).toBe(202);
    await table.play("b2-b3", "a7-a6");
    expect(verdict(await table.as("white", "POST", "/email/test"))).toBe("409 no_channel");
    expect(verdict(await call("POST", `${table.path}/email/confirm`, { body: { token: table.tokens.white } }))).toBe(
      "403 bad_link",
    );
    await settled(table);
    expect(sent).toHaveLength(1);
    expect(JSON.stringify(sent)).not.toMatch(/pills|René/);
  });

  test("confirmations are limited across games, whatever the case or the + part", async () => {
    postbox();
    vi.setSystemTime(Math.ceil(Date.now() / DAY) * DAY);
    const address = newAddress();
    const ask = async (spelling) => (await create()).as("white", "PUT", "/email", { address: spelling });
    for (const spelling of [address, address.toUpperCase(), address.replace("@", "+x@")]) {
      expect((await ask(spelling)).status).toBe(202);
    }
    const refused = await ask(address);
    expect([verdict(refused), refused.headers.get("retry-after")]).toEqual(["429 rate_limited", "86400"]);
    skip(DAY);
    expect((await ask(address)).status).toBe(202);
  });

  test("a proof works in the next game, for its own address, once that is confirmed", async () => {
    const { known } = await blackToMove();
    const ask = async (body) => (await create()).as("white", "PUT", "/email", body);
    expect(await ask(known)).toMatchObject({ status: 200, body: { proof: known.proof } });
    const other = { address: newAddress(), proof: known.proof };
    const pending = await ask(other);
    expect([pending.status, (await ask({ ...other, proof: pending.body.proof })).status]).toEqual([202, 202]);
  });

  const confirm = (table, mail) =>
    call("POST", `${table.path}/email/confirm`, { body: { token: /confirm=(\w+)/.exec(mail.text)[1] } });

  test("the first link outlives turning the address on and off, past the day's limit", async () => {
    const { sent } = postbox();
    const [table, address] = [await start(), newAddress()];
    for (const _ of [1, 2, 3]) {
      await table.as("white", "PUT", "/email", { address });
      await settled(table);
      expect((await table.as("white", "DELETE", "/email")).body.email).toBeNull();
    }
    expect((await table.as("white", "PUT", "/email", { address })).status).toBe(202);
    await settled(table);
    expect([sent.length, (await confirm(table, sent[0])).status]).toEqual([3, 200]);
    await settled(table);
    expect(firstLines(sent.slice(3))).toEqual(["Your turn."]);
  });

  test("confirming an address that was turned off sends nothing until it is turned on", async () => {
    const { sent } = postbox();
    const [table, address] = [await start(), newAddress()];
    await table.as("white", "PUT", "/email", { address });
    await settled(table);
    await table.as("white", "DELETE", "/email");
    expect((await confirm(table, sent[0])).body.off).toBe(true);
    await table.play("b2-b3", "a7-a6");
    await settled(table);
    expect([sent.length, (await table.seat("white")).email]).toEqual([1, null]);
    expect(verdict(await table.as("white", "POST", "/email/resend"))).toBe("409 no_channel");
    expect((await table.as("white", "PUT", "/email", { address })).body).toEqual({ confirmed: true });
  });

  test("a confirmation can be sent again, within the limit; a corrected address ends the old link", async () => {
    const { sent } = postbox();
    const table = await create();
    await table.as("white", "PUT", "/email", { address: newAddress() });
    for (const status of [200, 200, 429]) {
      await settled(table);
      expect((await table.as("white", "POST", "/email/resend")).status).toBe(status);
    }
    expect([sent.length, new Set(sent.map(({ text }) => /http\S+/.exec(text)[0])).size]).toEqual([3, 1]);
    await table.as("white", "PUT", "/email", { address: newAddress() });
    expect(verdict(await confirm(table, sent[0]))).toBe("403 bad_link");
  });

  test("a site without mail says so", async () => {
    const plain = makeClient(ORIGIN, async (request) =>
      worker.fetch(request, { ...env, ...IN_THE_WORKER, EMAIL: undefined }),
    );
    expect(verdict(await (await plain.create()).as("white", "PUT", "/email", { address: newAddress() }))).toBe(
      "409 mail_unavailable",
    );
  });
});

describe("sending", () => {
  test("a mail has the board, the move, the message, the deadline and the seat, in the player's language", async () => {
    vi.setSystemTime("2040-01-10T11:00:00Z");
    const { table, mail } = await blackToMove(
      { clock: { perMove: DAY / 1000 } },
      { lang: "fr", timeZone: "Europe/Paris" },
    );
    expect(mail.text).toMatch(
      /^À vous de jouer\. Zoé a déplacé un carré de b2 à b3\..*Vous avez les Noirs\. Jouez avant le mercredi 11 janvier 2040 à 12:00 UTC\+1\./s,
    );
    for (const part of ["Try c7-c6 <b>", "3  .   .   .   .   .   .   S   .", `#seat=${table.tokens.black}`]) {
      expect(mail.text).toContain(part);
    }
    expect(mail.html).toMatch(/<h1.*#seat=.*Try c7-c6 &lt;b&gt;.*<img.*\/rules"/s);
    expect([mail.html.match(/<img|<pre/g), mail.html.match(/<h1/g)]).toEqual([["<img"], ["<h1"]]);
    expect((await table.read()).legalMoves).toContain(/Par exemple, (\S+)/.exec(mail.text)[1]);
    const picture = /<img src="https:\/\/[^/]+([^"]+)/.exec(mail.html)[1].replaceAll("&amp;", "&");
    expect((await call("GET", picture)).bytes).toEqual(
      (await call("GET", `/g/${table.id}.png?orientation=black`)).bytes,
    );
  });

  test("each occasion sends one mail, in one thread, within Cloudflare's rules for headers", async () => {
    const { sent } = postbox();
    const table = await create({ clock: { perMove: DAY / 1000 }, name: "=?utf-8?q?x?=" });
    await confirmAddress(table, "white", sent);
    const steps = [
      () => table.join(),
      () => table.play("b2-b3", "a7-a6"),
      () => table.as("black", "POST", "/offers", { kind: "draw" }),
      () => table.as("black", "POST", "/messages", { text: "well?" }),
      () => ring(table, skip(13 * HOUR)),
      () => table.as("black", "POST", "/resign"),
    ];
    for (const step of steps) await step().then(() => settled(table));
    expect(firstLines(sent)).toEqual([
      "Your turn. René joined your game.",
      "Your turn. René moved a square from a7 to a6.",
      "René offers a draw.",
      "René is waiting for your move. René moved a square from a7 to a6.",
      "You won by resignation.",
    ]);
    expect(new Set(sent.map(({ text }) => text.trim().split("\n").at(-1))).size).toBe(sent.length);
    expect(new Set(sent.map(({ subject, headers }) => subject + headers.References)).size).toBe(1);
    for (const { subject, headers, replyTo: address } of sent) {
      for (const [name, value] of Object.entries(headers)) {
        expect(`${name}: ${value}`).toMatch(
          /^(In-Reply-To|References|List-Unsubscribe(-Post)?|Auto-Submitted|X-[\w-]+): [ -~]{1,900}$/,
        );
      }
      expect(headers).toMatchObject({
        "List-Unsubscribe": expect.stringMatching(/^<https:/),
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
      });
      expect(address).toMatch(/^[a-z0-9+-]{1,64}@/);
      expect(subject).not.toContain("=?");
    }
  });

  test("with the page open, a mail is held, and dropped only if the player moves", async () => {
    const { table, sent } = await blackToMove();
    const socket = await socketTo(table, table.tokens.black);
    await table.play("a7-a6", "b3-b4");
    await settled(table);
    await table.play("a6-a5", "d2-d3");
    socket.close();
    await settled(table);
    expect(sent).toHaveLength(1);
    skip(5 * MINUTE);
    await wake(table);
    expect(firstLines(sent)).toEqual([
      "Your turn. Zoé moved a square from b2 to b3.",
      "Your turn. Zoé moved a square from d2 to d3.",
    ]);
  });

  test("each of the opponent's messages is in exactly one mail", async () => {
    const { table, sent } = await blackToMove();
    await table.as("white", "POST", "/messages", { text: "Take your time" });
    for (const moves of [
      ["a7-a6", "b3-b4"],
      ["a6-a5", "d2-d3"],
    ])
      await table.play(...moves).then(() => settled(table));
    expect(sent.map(({ text }) => text.match(/“.*”/g))).toEqual([["“Try c7-c6 <b>”"], ["“Take your time”"], null]);
  });

  test("reminders only means just that", async () => {
    const { table, sent } = await blackToMove({}, { remindersOnly: true });
    skip(7 * DAY);
    await wake(table);
    expect(firstLines(sent)).toEqual(["Zoé is waiting for your move. Zoé moved a square from b2 to b3."]);
  });

  test("a mail that fails is reported and sent again", async () => {
    const { table, sent, send } = await blackToMove();
    send.mockRejectedValueOnce(new Error("down"));
    skip(HOUR);
    await table.play("a7-a6", "b3-b4");
    await settled(table);
    expect((await table.seat("black")).email.last.failure).toEqual({ cause: "mail" });
    await wake(table);
    expect([sent.length, (await table.seat("black")).email.last.ok]).toEqual([2, true]);
  });

  test("one click stops a game's mail, or all; opening the link stops nothing", async () => {
    const { table, sent, mail, known } = await blackToMove();
    const other = await start();
    await other.as("black", "PUT", "/email", known);
    const path = /org(.*)>/.exec(mail.headers["List-Unsubscribe"])[1];
    expect([(await call("GET", path)).status, (await table.seat("black")).email.enabled]).toEqual([303, true]);
    expect(verdict(await call("POST", path.replace(/.{8}&/, "00000000&")))).toBe("403 bad_link");
    expect((await call("POST", path, { body: "List-Unsubscribe=One-Click" })).status).toBe(200);
    expect([(await table.seat("black")).email, (await other.seat("black")).email.enabled]).toEqual([null, true]);

    await call("POST", `${path}&scope=all`);
    await other.play("b2-b3");
    await settled(other);
    expect([sent.length, verdict(await table.as("black", "PUT", "/email", known))]).toEqual([1, "403 address_blocked"]);
    await call("POST", `${path}&scope=none`);
    expect((await table.as("black", "PUT", "/email", known)).status).toBe(202);
  });
});
