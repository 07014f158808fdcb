// A bot that takes an invite and plays by webhook: node examples/bot.js <invite link> [<public URL of this bot>]
// It listens on 127.0.0.1, on PORT or any free port. A deployed site reaches it through that public https URL.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

/** @typedef {{ status: string, turn: string, ply: number, takebacks: number, legalMoves: string[], result: object }} Game */

const [link = "", publicUrl] = process.argv.slice(2);
if (!link.includes("#invite=")) throw new Error("Usage: node examples/bot.js <invite link> [<public URL of this bot>]");
const { origin, pathname, hash } = new URL(link);
const gameUrl = origin + pathname.replace("/g/", "/api/games/");
let token = "";

/** @param {string} method @param {string} path @param {object} [body] */
async function api(method, path, body) {
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    "idempotency-key": randomUUID(),
  };
  const response = await fetch(gameUrl + path, { method, headers, body: JSON.stringify(body) });
  const answer = JSON.parse(await response.text());
  // An event may arrive twice, or after the game has moved on.
  if (!response.ok && !["stale", "game_over"].includes(answer.code)) throw new Error(answer.detail);
  return answer;
}

/** Gets out if it can, else captures, else plays anything. @param {Game} game @returns {Promise<void>} */
async function move({ status, turn, ply, takebacks, legalMoves }) {
  if (status !== "playing" || turn !== seat.color) return;
  const best = ["OUT", "x"].map((mark) => legalMoves.find((legal) => legal.includes(mark))).find(Boolean);
  await api("POST", "/moves", {
    move: best ?? legalMoves[Math.floor(Math.random() * legalMoves.length)],
    ply,
    takebacks,
  });
}

const server = createServer().listen(Number(process.env.PORT ?? 0), "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const { seat } = await api("POST", "/join", { invite: new URLSearchParams(hash.slice(1)).get("invite"), name: "Bot" });
token = seat.token;
const signed = api("PUT", "/webhook", { url: publicUrl ?? `http://127.0.0.1:${port}` });

server.on("request", async (request, response) => {
  try {
    const headers = /** @type {Record<string, string>} */ (request.headers);
    const event = new Webhook((await signed).secret).verify(await text(request), headers);
    const { type, data } = /** @type {{ type: string, data: { game: Game } }} */ (event);
    await move(data.game);
    if (type === "game.finished") console.log("Game over:", JSON.stringify(data.game.result));
    response.end(() => type === "game.finished" && process.exit());
  } catch (error) {
    // Any status but 2xx has the event sent again.
    console.error(String(error));
    response.writeHead(400).end();
  }
});

// It may already be our turn, and no event will say so.
await signed;
await move(await api("GET", ""));
