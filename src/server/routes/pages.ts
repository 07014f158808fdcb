import { z } from "@hono/zod-openapi";
import { html } from "hono/html";
import { ID_PATTERN, idInPath } from "../../game/id.ts";
import type { Game } from "../../game/view.ts";
import { EMBED_WIDTH, embedHeight, iframeSnippet, widestEmbed } from "../../picture/embed.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";
import { GAME, stateOf, titleOf } from "../../text/game.ts";
import { type Say, speaker } from "../../text/phrase.ts";
import { gameUrl } from "../links.ts";
import { problemOf, refuse, STATUS } from "../problem.ts";
import { type App, define } from "./define.ts";
import { readGame } from "./lookup.ts";
import { type Context, languageOf, originOf } from "./request.ts";

/** Chats keep a picture by its URL, whatever its headers say. */
const pictureUrl = (origin: string, { id, version }: Game): string => `${gameUrl(origin, id)}.png?v=${version}`;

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
  if (shell === "embed") {
    headers.set(
      "content-security-policy",
      headers.get("content-security-policy")!.replace("frame-ancestors 'none'", "frame-ancestors *"),
    );
  }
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

const Size = z.coerce.number().int().min(1).optional();

export function pageRoutes(app: App): void {
  app.get("/g/:id", (c) => pageAbout(c, "game"));
  app.get("/g/:id/", (c) => c.redirect(`/g/${encodeURIComponent(c.req.param("id"))}`, 308));
  app.get("/embed/:id", (c) => pageAbout(c, "embed"));

  define(
    app,
    {
      method: "get",
      path: "/oembed",
      name: "oembed",
      summary: "oEmbed for the address of a game",
      query: z.object({
        url: z.string().max(500),
        maxwidth: Size,
        maxheight: Size,
        format: z.string().default("json"),
      }),
      answers: {
        200: z.object({
          version: z.literal("1.0"),
          type: z.literal("rich"),
          title: z.string(),
          html: z.string(),
          width: z.int(),
          height: z.int(),
        }),
      },
      problems: ["not_found", "removed", "unsupported_format"],
    },
    async (c, { query: { url, maxwidth = Infinity, maxheight = Infinity, format } }) => {
      const origin = originOf(c);
      const target = URL.parse(url);
      const id = target?.host === new URL(origin).host && idInPath(target.pathname);
      const game = await readGame(c, id || refuse("not_found"));
      if (format !== "json") refuse("unsupported_format");
      const width = Math.max(Math.min(EMBED_WIDTH, maxwidth, widestEmbed(maxheight)), 1);
      const height = Math.min(embedHeight(width), maxheight);
      const title = titleOf(speaker(languageOf(c)), game);
      const thumbnail = {
        thumbnail_url: pictureUrl(origin, game),
        thumbnail_width: PICTURE_WIDTH,
        thumbnail_height: PICTURE_HEIGHT,
      };
      return c.json({
        version: "1.0",
        type: "rich",
        provider_name: "Gounki",
        provider_url: origin,
        title,
        html: iframeSnippet(origin, game.id, width, height),
        width,
        height,
        ...(PICTURE_WIDTH <= maxwidth && PICTURE_HEIGHT <= maxheight && thumbnail),
      });
    },
  );
}
