import { OEMBED_ROUTES } from "../../api/routes/oembed.ts";
import { idInPath } from "../../game/id.ts";
import { EMBED_WIDTH, frameSnippet, heightOfFrame, widestEmbed } from "../../picture/embed.ts";
import { attributesAt, embedFragment, RECORD_FRAME, RECORD_LINK } from "../../picture/embed-address.ts";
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
    if (target?.host !== new URL(origin).host) return refuse("not_found");
    const isRecord = [RECORD_FRAME, RECORD_LINK].includes(target.pathname);
    const game = isRecord ? undefined : await readGame(c, idInPath(target.pathname) ?? refuse("not_found"));
    const { game: _id, ...options } = attributesAt(target);
    if (isRecord && !options.moves && !options.position && !options.mode) refuse("not_found");
    const fragment = Object.keys(options).length > 0 ? embedFragment(options) : "";
    const address = (game ? `${origin}/embed/${game.id}` : origin + RECORD_FRAME) + fragment;
    const shown = { ...options, game: game?.id };
    if (format !== "json") refuse("unsupported_format");
    const width = Math.max(Math.min(EMBED_WIDTH, maxwidth, widestEmbed(maxheight)), 1);
    const height = Math.min(heightOfFrame(shown, width), maxheight);
    const title = game ? titleOf(speaker(languageOf(c)), game) : "Gounki";
    const thumbnail = game && {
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
        html: frameSnippet(address, shown, width, height),
        width,
        height,
        ...(PICTURE_WIDTH <= maxwidth && PICTURE_HEIGHT <= maxheight && thumbnail),
      },
    };
  },
});
