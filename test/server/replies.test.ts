import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { Seats } from "../../src/server/room/seats.ts";
import footers from "../vectors/footers.json";
import { dump, settled, start } from "./harness.ts";
import { confirmAddress, newAddress, postbox, replyTo } from "./postbox.ts";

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

describe("replying", () => {
  test("a reply plays once, however often it arrives and in whatever case", async () => {
    const { table, sent, mail } = await blackToMove();
    for (const _ of [1, 2]) {
      expect(
        await replyTo(mail, "A7-A6", { to: mail.replyTo.toUpperCase(), from: mail.to.toUpperCase() }),
      ).toBeUndefined();
    }
    await settled(table);
    expect([(await table.read()).moves, sent.length]).toEqual([["b2-b3", "a7-a6"], 1]);
  });

  test.each([
    ["a7-a5", "a7-a5 cannot be played: each square gives a range of one"],
    ["a7-a6?", "Did you mean a7-a6?"],
    ["Sorry, I did not see your mail, a7-a6", "Did you mean a7-a6?"],
    ["Nice b2-b3! I play a7-a6, to guard b5.", "Did you mean a7-a6?"],
    ["Salut ! Je vais de a7 vers a6. Et toi, ça va ?", "Did you mean a7-a6?"],
    ["a7-a6 or e7-e6?", "more than one move (a7-a6, e7-e6)"],
    ["Thinking.", "no move in it"],
    ["Nice b2-b3!", "no move in it"],
    ["a7-a6\nor maybe e7-e6", "more than one move (a7-a6, e7-e6)"],
    ["b7 to c6. If you take, then c7-c6", "more than one move (b7-c6, c7-c6)"],
    ["Je joue b7 en c6, et ensuite c7-c6.", "more than one move (b7-c6, c7-c6)"],
    ["I play a6-a5, and next time c7-c6", "Did you mean c7-c6?"],
    ["Is a7-a6 allowed? I will play tomorrow.", "Did you mean a7-a6?"],
    ["Je ne joue pas a7-a6.", "Did you mean a7-a6?"],
    ["If you stay there, a7-a6 is next.", "Did you mean a7-a6?"],
    ["b7 a6 b5", "“b7 a6 b5” is not a move"],
    ["b7 - a6 - b5", "is not a move"],
    ["b7-a6, b5", "is not a move"],
    ["b7 to a6 and then b5", "is not a move"],
  ])("%j gets one answer, which can be replied to", async (text, why) => {
    const { table, sent, mail } = await blackToMove();
    for (const _ of [1, 2]) await replyTo(mail, text, { headers: { "Message-ID": "<same@example.org>" } });
    await settled(table);
    expect(firstLines(sent.slice(1))).toEqual([expect.stringContaining(why)]);
    await replyTo(sent[1], "a7-a6");
    expect((await table.read()).ply).toBe(2);
  });

  test.each([
    "a7 to a6",
    "Salut ! Je vais de a7 vers a6.",
    "a7 -> a6",
    "a7→a6",
    "1. b2-b3 a7-a6",
    "play: a7-a6\n\nRené\nProfesseur de FLE (A1-C2)\nBâtiment B2 - C14",
  ])("%j plays its move, once", async (text) => {
    const { table, sent, mail } = await blackToMove();
    for (const _ of [1, 2]) await replyTo(mail, text);
    await settled(table);
    expect([(await table.read()).moves, sent.length]).toEqual([["b2-b3", "a7-a6"], 1]);
  });

  test("a question shows its move, and yes plays it, at that turn alone", async () => {
    const { table, sent, mail } = await blackToMove();
    await replyTo(mail, "maybe e7-e6");
    await settled(table);
    const question = sent[1];
    expect(question.html).toMatch(/<img src="[^"]+move=e7-e6/);
    expect(question.text).toContain(`#seat=${table.tokens.black}&ply=1&takebacks=0&move=e7-e6`);
    expect(await replyTo(question, "yes", { to: question.replyTo.replace(/-m\w+-/, "-m0-") })).toContain("not valid");
    await replyTo(mail, "yes");
    await replyTo(question, `Yes?\n\n${question.text}`);
    expect((await table.read()).ply).toBe(1);
    await replyTo(question, `Yes, thanks\n\n${question.text}`);
    await table.play("b3-b4");
    await replyTo(question, "oui");
    expect((await table.read()).moves).toEqual(["b2-b3", "e7-e6", "b3-b4"]);
  });

  test("commands act only on what their mail was about", async () => {
    const { table, sent, mail } = await blackToMove();
    async function offer(kind) {
      await table.as("white", "POST", "/offers", { kind });
      await settled(table);
      return sent.at(-1);
    }
    const takeback = await offer("takeback");
    for (const _ of [1, 2]) await replyTo(takeback, "refuser", { headers: { "Message-ID": "<same@example.org>" } });
    const draw = await offer("draw");
    expect([sent.length, draw.text]).toEqual([3, expect.stringContaining("Reply ‘accept’")]);
    for (const earlier of [mail, takeback]) await replyTo(earlier, "accept");
    await table.play("a7-a6", "b3-b4");
    await replyTo(mail, "resign");
    expect((await table.read()).result).toBeNull();
    const again = await offer("draw");
    await replyTo(again, `Accept\n\n${again.text}`);
    expect((await table.read()).result.reason).toBe("agreement");
  });

  test("a message is sent once, with a move or without", async () => {
    const { table, sent, mail } = await blackToMove();
    for (const text of ["say: Is c7-c6 good?", "a7-a6\nSay: À toi", "say: Is c7-c6 good?", "a7-a6\nSay: À toi"]) {
      await replyTo(mail, text);
    }
    await settled(table);
    const { messages } = await table.seat("white");
    expect(messages.slice(1).map(({ text }) => text)).toEqual(["Is c7-c6 good?", "À toi"]);
    expect([(await table.read()).ply, sent.length]).toEqual([2, 1]);
  });

  test("a reply to an earlier turn is told that it is late, even at the same ply", async () => {
    const { table, sent, mail } = await blackToMove();
    await table.agree("white", "takeback");
    await table.play("d2-d3");
    await replyTo(mail, "a7-a6");
    await settled(table);
    expect([(await table.read()).ply, sent.at(-1).text]).toEqual([1, expect.stringContaining("The game has moved on")]);
  });

  test("strangers, machines and huge mails play nothing and get no mail", async () => {
    const { table, sent, mail } = await blackToMove();
    const rejected = [
      { from: newAddress() },
      { to: mail.replyTo.replace("-b1-", "-b2-") },
      { to: "play@gounki.example.org" },
      { rawSize: 600_000 },
    ];
    for (const options of rejected) expect(await replyTo(mail, "a7-a6", options)).toMatch(/not valid|too large/);
    const automatic = [
      { "Auto-Submitted": "auto-replied" },
      { Precedence: "bulk" },
      { "X-Autoreply": "yes" },
      { Subject: "Automatic reply: Gounki" },
      { Subject: "=?utf-8?q?R=C3=A9ponse_automatique_:_Gounki?=" },
      { "Content-Type": "multipart/report" },
    ];
    for (const options of [
      ...automatic.map((headers) => ({ headers })),
      { envelope: "" },
      { envelope: "MAILER-DAEMON@example.org" },
    ]) {
      expect(await replyTo(mail, "a7-a6", options)).toBeUndefined();
    }
    await settled(table);
    expect([(await table.read()).ply, sent.length]).toEqual([1, 1]);
  });

  test("replacing the seat's link ends its reply addresses, even if mail is turned on again", async () => {
    const { table, mail, known } = await blackToMove();
    table.tokens.black = (
      await table.as("black", "POST", "/seat/token", undefined, { "idempotency-key": crypto.randomUUID() })
    ).body.token;
    await table.as("black", "PUT", "/email", known);
    expect(await replyTo(mail, "a7-a6")).toContain("not valid");
  });

  const quoted = ({ text }) => text.replace(/^/gm, "> ");
  const inner = ({ html }) => /<body[^>]*>(.*)<\/body>/s.exec(html)[1];
  const HTML = { "Content-Type": "text/html; charset=utf-8" };
  const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text))).replace(/.{76}/g, "$&\r\n");
  const OUTLOOK =
    "________________________________\nFrom: Gounki <play@gounki.example.org>\nSent: Monday\nSubject: Gounki\n\n";

  test.each([
    [
      "Gmail, above",
      (mail) =>
        `Hi Zoé,\n\na7-a6!\n\nOn Mon, 4 Jan 2027 at 09:30, Gounki <\n${mail.replyTo}> wrote:\n\n${quoted(mail)}`,
    ],
    [
      "Gmail, French",
      (mail) =>
        `Je joue a7 a6.\n\n-- \nRené, bureau B2-C4\n\nLe lun. 4 janv. 2027 à 09:30, Gounki a\nécrit :\n${quoted(mail)}`,
    ],
    [
      "Thunderbird, below",
      (mail) => `Le 04/01/2027 à 09:30, Gounki a écrit\u00a0:\n${quoted(mail)}\n\na7–a6\n\n-- \nSalle d2-d3`,
    ],
    [
      "Apple Mail",
      (mail) =>
        `A7-a6\n\nSent from my iPhone\n\n> On 4 Jan 2027, at 09:30, Gounki <play@gounki.example.org> wrote:\n>\n${quoted(mail)}`,
    ],
    ["Outlook, above", (mail) => `a7-a6\n\nGet Outlook for iOS<https://aka.ms/a1b2>\n${OUTLOOK}${mail.text}`],
    ["Outlook, below", (mail) => `${OUTLOOK}${mail.text}\na7-a6`],
    ["Outlook, French", (mail) => `a7-a6\n\n-----Message d'origine-----\nDe : Gounki\n\n${mail.text}`],
    ["an unmarked quote", (mail) => `a7-a6\n\nOn Monday, Gounki wrote:\n${mail.text}`],
    [
      "Gmail, HTML",
      (mail) =>
        `<div>a7&#8209;<b>a6</b>&nbsp;</div><div class="gmail_quote"><div>On Monday wrote:<br></div><blockquote>${inner(mail)}</blockquote></div>`,
      HTML,
    ],
    [
      "Thunderbird, HTML below",
      (mail) =>
        `<style>h1 h2{}</style><div>Gounki a &eacute;crit&nbsp;:<br></div><blockquote type="cite">${inner(mail)}</blockquote>a7-a6<br>`,
      HTML,
    ],
    [
      "Outlook, HTML",
      (mail) =>
        `<p>Bonjour,<o:p></o:p></p><p>a7-a6</p><hr><div id="divRplyFwdMsg"><b>De&nbsp;:</b> Gounki &lt;play@gounki.example.org&gt;<br></div>${inner(mail)}`,
      HTML,
    ],
    ["Outlook, German", (mail) => `a7-a6\n\nVon: Gounki <play@gounki.example.org>\n\n${mail.text}`],
    ["below a copy with no header", (mail) => `${mail.text}\na7-a6`],
    ["Thunderbird, HTML signature", () => '<p>a7-a6</p><pre class="moz-signature">-- \nRené\nBureau B2-C4</pre>', HTML],
    ["base64", (mail) => base64(`a7-a6\n\n${quoted(mail)}`), { "Content-Transfer-Encoding": "base64" }],
    [
      "quoted-printable",
      () => "Voil=E0 : a7=\r\n=96a6\r\n\r\n> b2-b3",
      { "Content-Type": "text/plain; charset=windows-1252", "Content-Transfer-Encoding": "quoted-printable" },
    ],
  ])("the move is found in a reply from %s, and never in its quote", async (_, write, headers = {}) => {
    const { table, mail } = await blackToMove();
    const blank = write(mail).replace(/a7\S{0,12}? ?a6/i, "");
    if (!headers["Content-Transfer-Encoding"]) await replyTo(mail, blank, { headers });
    expect((await table.read()).ply).toBe(1);
    await replyTo(mail, write(mail), { headers });
    expect((await table.read()).moves).toEqual(["b2-b3", "a7-a6"]);
  });
});

test("a footer that is learnt in one game is set aside in another, and only its hash is kept", async () => {
  const { table, sent, mail, known } = await blackToMove();
  await replyTo(mail, `a7-a6\n\n${footers.disclaimer}`);
  await settled(table);
  expect(sent[1].text).toMatch(/^Did you mean a7-a6\?[\s\S]*‘play: a7-a6’/);
  await replyTo(sent[1], `yes\n\n${sent[1].text}\n\n${footers.disclaimer}`);
  expect((await table.read()).ply).toBe(2);

  const other = await start();
  await other.as("black", "PUT", "/email", known);
  await other.play("b2-b3");
  await settled(other);
  await replyTo(sent.at(-1), `c7-c6\n\n${footers.disclaimer}`);
  expect((await other.read()).moves).toEqual(["b2-b3", "c7-c6"]);
  const stored = [await dump(table), (await env.DB.prepare("SELECT * FROM addresses").all()).results];
  expect(JSON.stringify(stored)).not.toMatch(/confidential/);
});

test("past the day's limit, one last answer says that no more will come", async () => {
  const { table, sent, mail } = await blackToMove();
  for (let reply = 0; reply < 24; reply++) await replyTo(mail, "Thinking.");
  await settled(table);
  const isLast = sent.slice(1).map(({ text }) => text.includes("our last answer today"));
  expect(isLast).toEqual([...Array(19).fill(false), true]);
  await replyTo(sent.at(-1), "a7-a6");
  expect((await table.read()).ply).toBe(2);
});

describe("a reply's way in", () => {
  test.each([
    ["Authentication-Results", "mx.cloudflare.net; dkim=none; dmarc=fail header.from=example.org", 1],
    ["ARC-Authentication-Results", "i=1; mx.cloudflare.net; DMARC = fail (p=none)", 1],
    ["Authentication-Results", "mx.cloudflare.net; dmarc=fail, forger.example; dmarc=pass", 1],
    ["Authentication-Results", "mx.cloudflare.net; spf=fail; dmarc=pass policy.dmarc=fail", 2],
  ])("with %s: %s, the game is at ply %i", async (name, value, ply) => {
    const { table, mail } = await blackToMove();
    const rejection = await replyTo(mail, "a7-a6", { envelope: "other@example.net", headers: { [name]: value } });
    expect([(await table.read()).ply, !!rejection?.includes("DMARC")]).toEqual([ply, ply === 1]);
  });

  test("writes no log line, and a failure is told to the sender and not thrown", async () => {
    const { mail } = await blackToMove();
    const logged = vi.spyOn(console, "log");
    await replyTo(mail, "a7-a6");
    await replyTo(mail, "a7-a6", { from: "stranger@example.org" });
    expect(logged).not.toHaveBeenCalled();
    vi.spyOn(Seats.prototype, "withMessages").mockRejectedValue(new Error("down"));
    expect(await replyTo(mail, "a7-a6")).toContain("Send it again later");
  });
});

test("after a move with other words, the next mail says once how to pass them on", async () => {
  const { table, sent, mail } = await blackToMove();
  await replyTo(mail, "a7-a6, good luck!");
  for (const moves of [["b3-b4"], ["a6-a5", "b4-b5"]]) {
    await table.play(...moves);
    await settled(table);
  }
  expect([sent[1], sent.at(-1)].map(({ text }) => text.includes("were not passed on"))).toEqual([true, false]);
});

test("a yes answers only the offer that was asked about", async () => {
  const { table, sent } = await blackToMove();
  const { offer } = (await table.as("white", "POST", "/offers", { kind: "takeback" })).body;
  await settled(table);
  await replyTo(sent.at(-1), `accept\n\n${footers.office}`);
  await settled(table);
  const question = sent.at(-1);
  expect(question.text).toMatch(/^Did you mean to accept\?.*asks to take back/s);
  await table.as("white", "POST", `/offers/${offer.id}/withdraw`);
  await table.as("white", "POST", "/offers", { kind: "draw" });
  await replyTo(question, `yes\n\n${footers.office}`);
  expect(await table.read()).toMatchObject({ result: null, ply: 1, offer: { kind: "draw" } });
});
