import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { START } from "../../src/engine/index.ts";
import worker from "../../src/server/index.ts";
import { htmlToText } from "../../src/server/replies/html.ts";
import { readReply } from "../../src/server/replies/read.ts";
import { situationOf } from "../../src/server/replies/situation.ts";
import expected from "../vectors/replies/expected.json";
import { create, settled } from "./harness.ts";
import { confirmAddress, postbox } from "./postbox.ts";

// As data URLs, since not all of them are UTF-8.
const files = import.meta.glob("../vectors/replies/*.eml", { eager: true, query: "?inline", import: "default" });
const asBytes = (text) => String.fromCharCode(...new TextEncoder().encode(text));

test.each(Object.entries(expected))("%s", async (name, { move, mayAsk, answered, result, ...given }) => {
  const id = crypto.randomUUID().slice(0, 8);
  const { sent } = postbox();
  const table = await create({ name: "Wanda", position: given.position });
  await table.join();
  await confirmAddress(table, "black", sent, { lang: given.lang, address: given.address?.replace("{{ID}}", id) });
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: given.message });
  await settled(table);
  const mail = sent.pop();
  const values = {
    ID: id,
    FROM: mail.to,
    TO: mail.replyTo,
    SUBJECT: mail.subject,
    QUOTED: mail.text.replace(/^/gm, "> "),
    UNQUOTED: mail.text,
    QUOTED_HTML: mail.html,
  };
  const template = atob(files[`../vectors/replies/${name}`].split("base64,")[1]);
  const raw = template.replace(/\{\{(\w+)\}\}/g, (_, key) => asBytes(values[key]));
  const fields = raw.split(/\r?\n\r?\n/)[0].matchAll(/^([\w-]+): ([ -~]*)/gm);
  const message = {
    from: given.envelope ?? mail.to,
    to: mail.replyTo,
    headers: new Headers(Array.from(fields, ([, field, value]) => [field, value])),
    raw: new Response(Uint8Array.from(raw, (char) => char.charCodeAt(0))).body,
    rawSize: raw.length,
    setReject() {},
  };
  await worker.email(message, env);
  await settled(table);

  const game = await table.read();
  if (mayAsk && game.ply === 1) expect(sent[0].text.split("\n")[0]).toContain(move);
  else expect(game.moves[1] ?? null).toBe(move);
  expect(game.result?.reason).toBe(result);
  if (answered === false) expect(sent).toEqual([]);
});

// Model-labelled.
test.each([
  ["<p class=MsoNormal>a7-a6<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>", "move"],
  ['<div>a7&nbsp;&rarr;&nbsp;a6</div><div class="gmail_signature">Basile</div>', "move"],
  ['<div>a7-a6</div><div class="gmail_signature">leave it until tomorrow</div>', "unclear"],
  ['<div><span style="text-decoration: line-through">a7-a6</span></div>', "nothing"],
])("%s reads as %s", async (html, type) => {
  const game = { id: "abcd", start: START, moves: ["b2-b3"], players: { black: { name: "Basile" } } };
  const context = situationOf({ game, messages: [] }, { color: "black", ply: 1 });
  expect(readReply({ text: await htmlToText(html) }, context).intent.type).toBe(type);
});
