import { describe, expect, test } from "vitest";
import footers from "../vectors/footers.json";
import shared from "../vectors/reply-layouts.json";
import { settled, start } from "./harness.ts";
import { confirmAddress, postbox, replyTo } from "./postbox.ts";

const QUOTE = "\n\nOn Sat, 2 Jan 2027, Gounki <{us}> wrote:\n{quoted}";

// These were written for this project, and are model-labelled.
const LAYOUTS = [
  ...shared,
  ...[
    "{move}\n\nNo virus found in this message. Checked by ExampleAV, ticket no {random}",
    "{move}\nDo you need to print this? Ref {random}",
    "{move} Sent via the Acme X5, an Example 5G phone",
    "{move}\n\n-- \nI work from Monday to Wednesday. If it is urgent, call {random}",
    "{move}\n\nCar park D2-D3\nWait at reception",
    "{move}\n\n{tagline}\nExample & Partners",
    `{move}\n\n${footers.disclaimer.replace(/(.{60,72}) /g, "$1\n")} Ref {random}`,
  ].map((body) => ({ name: body.slice(6, 46).trim(), lang: "en", body: body + QUOTE })),
  {
    name: "a quote on one line",
    lang: "de",
    body: "{move}Von meinem Acme-Gerät gesendet-------- Ursprüngliche Nachricht --------Von: Gounki <{us}> Datum: 02.01.27 08:10 An: {me} Betreff: {subject} \n{flat}",
  },
];

const YES = { en: "Yes", es: "sí", de: "Ja" };
let taglines = 0;

/** White reads mail and is to move, so a footer's "B2-B3" is a legal move. */
async function whiteToMove({ lang, body }) {
  const { sent } = postbox();
  const table = await start({ clock: { perMove: 86400 } });
  await table.play("g2-f3");
  await confirmAddress(table, "white", sent, { lang });
  await table.play("a7-a6");
  await settled(table);
  async function reply(words) {
    const mail = sent.at(-1);
    const values = {
      move: words,
      us: mail.replyTo,
      me: mail.to,
      subject: mail.subject,
      text: mail.text,
      flat: mail.text.replace(/\s+/g, " "),
      quoted: mail.text.replace(/^/gm, "> "),
      random: `7${crypto.randomUUID().slice(0, 8).toUpperCase()}`,
      tagline: ["Building better towns", "Quality since always", "Your partners on site"][taglines++ % 3],
    };
    const text = body.replace(/\{(\w+)\}/g, (_, name) => values[name]);
    expect(await replyTo(mail, text, { headers: { "Content-Type": "text/plain; charset=utf-8" } })).toBeUndefined();
    await settled(table);
    return table.read();
  }
  return { table, sent, reply };
}

describe.each(LAYOUTS)("under $name", (layout) => {
  const yes = YES[layout.lang];

  test("a move is played by the yes at the latest", async () => {
    const { reply } = await whiteToMove(layout);
    const game = await reply("f2-f3");
    expect((game.ply === 2 ? await reply(yes) : game).moves[2]).toBe("f2-f3+");
  });

  test("play: plays at once", async () => {
    const { reply } = await whiteToMove(layout);
    expect((await reply("play: h2-h3")).moves[2]).toBe("h2-h3");
  });

  test("a resignation and an answer to an offer are done by the yes at the latest", async () => {
    const { table, reply } = await whiteToMove(layout);
    await table.as("black", "POST", "/offers", { kind: "draw" });
    await settled(table);
    const declined = await reply("decline");
    expect((declined.offer ? await reply(yes) : declined).lastOffer.outcome).toBe("declined");
    const resigned = await reply("resign");
    expect((resigned.result ?? (await reply(yes)).result).reason).toBe("resignation");
  });

  test("a yes that is taken back plays nothing, however often, and the next plain one does", async () => {
    const { sent, reply } = await whiteToMove(layout);
    await reply("maybe h2-h3");
    // The address names a move between dashes. Its random signature may begin with an m too.
    if (!/-m\w{1,5}-/.test(sent.at(-1).replyTo)) await reply("h2-h3, I think");
    const takenBack = [
      "?",
      "... hm",
      ", no wait",
      "\nNo",
      "\nNo",
      "\n\nChanged my mind",
      "\nnie, czekaj",
      "\n\nPS: forget it",
      "\n\nRené\nPS make it the d pawn",
      "\n\nThat was meant for my other game with Sam, so please leave this one as it is for now.",
    ];
    for (const words of takenBack) expect((await reply(yes + words)).ply, words).toBe(2);
    expect((await reply(yes)).moves[2]).toBe("h2-h3");
  });

  test("help is answered, and a quote of that answer plays nothing", async () => {
    const { sent, reply } = await whiteToMove(layout);
    await reply("help");
    expect(sent.at(-1).text).toMatch(/- b2 \(1 \S+\): b2-a2\+ · b2-b3 · b2-c2\+\n/);
    expect((await reply("")).ply).toBe(2);
  });
});
