import { Hono } from "hono";
import { html } from "hono/html";
import { ID_PATTERN } from "../../game/id.ts";
import type { Game } from "../../game/view.ts";
import { RECORD_FRAME, RECORD_LINK } from "../../picture/embed-address.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";
import { GAME, stateOf, titleOf } from "../../text/game.ts";
import { type Say, speaker } from "../../text/phrase.ts";
import { readGame } from "../http/lookup.ts";
import { type AppEnv, type Context, languageOf, originOf } from "../http/request.ts";
import { gameUrl } from "../links.ts";
import { problemOf, refuse, STATUS } from "../problem.ts";

/** Chats keep a picture by its URL, whatever its headers say. */
export const pictureUrl = (origin: string, { id, version }: Game): string => `${gameUrl(origin, id)}.png?v=${version}`;

function previewTags(say: Say, origin: string, game: Game): string {
  const url = gameUrl(origin, game.id);
  const move = game.moves.at(-1);
  const properties = {
    "og:type": "website",
    "og:site_name": "Gounki",
    "og:title": titleOf(say, game),
    "og:description": `${stateOf(say, game)}.${move ? ` ${say(GAME.lastMove, { move })}` : ""}`,
    "og:url": url,
    "og:image": pictureUrl(origin, game),
    "og:image:width": PICTURE_WIDTH,
    "og:image:height": PICTURE_HEIGHT,
  };
  const tags = Object.entries(properties).map(([name, value]) => html`<meta property="${name}" content="${value}">`);
  return String(html`${tags}<meta name="twitter:card" content="summary">
<link rel="alternate" type="application/json+oembed" href="${origin}/oembed?url=${encodeURIComponent(url)}&amp;format=json">`);
}

/** A static page with a game's names in its head. For a missing game the page itself says what is wrong. */
async function pageAbout(c: Context, shell: "game" | "embed"): Promise<Response> {
  const id = c.req.param("id")!;
  const origin = originOf(c);
  const asset = await c.env.ASSETS.fetch(`${origin}/${shell}`);
  const headers = new Headers(asset.headers);
  headers.delete("etag");
  headers.set("cache-control", "no-cache");
  headers.set("vary", "accept-language");
  try {
    const game = ID_PATTERN.test(id) ? await readGame(c, id) : refuse("not_found");
    const say = speaker(languageOf(c));
    return new HTMLRewriter()
      .on("title", { element: (title) => void title.setInnerContent(`${titleOf(say, game)} · Gounki`) })
      .on("head", { element: (head) => void head.append(previewTags(say, origin, game), { html: true }) })
      .transform(new Response(asset.body, { headers }));
  } catch (error) {
    const problem = problemOf(error);
    if (!problem) throw error;
    return new Response(asset.body, { status: STATUS[problem.code], headers });
  }
}

/** The record is in the fragment, which no server sees. WordPress adds the whole link to the address given here. */
async function recordPage(c: Context): Promise<Response> {
  const origin = originOf(c);
  const asset = await c.env.ASSETS.fetch(origin + RECORD_FRAME);
  const headers = new Headers(asset.headers);
  headers.delete("etag");
  const discovery = html`<link rel="alternate" type="application/json+oembed" href="${origin}/oembed?format=json">`;
  return new HTMLRewriter()
    .on("head", { element: (head) => void head.append(String(discovery), { html: true }) })
    .transform(new Response(asset.body, { headers }));
}

export const pageRoutes = new Hono<AppEnv>()
  .get("/g/:id", (c) => pageAbout(c, "game"))
  .get("/g/:id/", (c) => c.redirect(`/g/${encodeURIComponent(c.req.param("id"))}`, 308))
  .get(RECORD_LINK, recordPage)
  .get("/embed/:id", (c) => pageAbout(c, "embed"));
