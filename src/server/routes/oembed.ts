import { OEMBED_ROUTES } from "../../api/routes/oembed.ts";
import { idInPath } from "../../game/id.ts";
import { EMBED_WIDTH, embedHeight, iframeSnippet, widestEmbed } from "../../picture/embed.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";
import { titleOf } from "../../text/game.ts";
import { speaker } from "../../text/phrase.ts";
import { readGame } from "../http/lookup.ts";
import { languageOf, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { refuse } from "../problem.ts";
import { pictureUrl } from "./pages.ts";

export const oembedRoutes = resource(OEMBED_ROUTES, {
  "GET /oembed": async (c, { query: { url, maxwidth = Infinity, maxheight = Infinity, format } }) => {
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
    return {
      status: 200,
      body: {
        version: "1.0",
        type: "rich",
        provider_name: "Gounki",
        provider_url: origin,
        title,
        html: iframeSnippet(origin, game.id, width, height),
        width,
        height,
        ...(PICTURE_WIDTH <= maxwidth && PICTURE_HEIGHT <= maxheight && thumbnail),
      },
    };
  },
});
