// What other sites learn of a link: the tags in a page's head for chats, and oEmbed for blogs.

import { Hono } from "hono";
import { html } from "hono/html";
import { OEMBED_ROUTES } from "../../api/routes/oembed.ts";
import { START } from "../../engine/index.ts";
import { ID_PATTERN, idInPath } from "../../game/id.ts";
import type { Game } from "../../game/view.ts";
import { EMBED_WIDTH, frameSnippet, heightOfFrame, widestEmbed } from "../../picture/embed.ts";
import {
  attributesAt,
  embedFragment,
  RECORD_FRAME,
  RECORD_LINK,
  type WidgetAttributes,
} from "../../picture/embed-address.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";
import { stateOf, titleOf } from "../../text/game.ts";
import { sayIn } from "../../text/languages.ts";
import type { Key } from "../../text/say.ts";
import { challengerOf, describeInvite, termsOf } from "../../text/terms.ts";
import { describeTournament, editionTitle } from "../../text/tournament.ts";
import { findTournament } from "../db/tournaments.ts";
import { readGame } from "../http/game-cache.ts";
import { withinRateLimit } from "../http/rate-limits.ts";
import { type AppEnv, type Context, languageOf, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { gameUrl } from "../links.ts";
import { problemOf, refuse, STATUS } from "../problem.ts";
import { requireChallenge } from "./challenges.ts";

/** Chats keep a picture by its URL, whatever its headers say. */
const pictureUrl = (origin: string, { id, version }: Game): string => `${gameUrl(origin, id)}.png?v=${version}`;

const startPicture = (c: Context): string => `${originOf(c)}/board.png?position=${encodeURIComponent(START)}`;

/** What a chat shows of a link. */
interface Preview {
  title: string;
  description: string;
  url: string;
  image: string;
  feed?: string;
  /** The game's own page starts from this, and so need not wait for its socket. */
  game?: Game;
}

async function gamePreview(c: Context, id: string): Promise<Preview> {
  const game = await readGame(c, id);
  const say = sayIn(languageOf(c));
  const move = game.moves.at(-1);
  const isInvite = game.status === "waiting";
  return {
    title: isInvite ? describeInvite(say, game) : titleOf(say, game),
    description: isInvite
      ? `${say("join.noAccount")} ${say("home.race")}`
      : `${stateOf(say, game)}.${move ? ` ${say("game.lastMove", { move })}` : ""}`,
    url: gameUrl(originOf(c), game.id),
    image: pictureUrl(originOf(c), game),
    feed: `${gameUrl(originOf(c), game.id)}.atom`,
    game,
  };
}

async function challengePreview(c: Context, id: string): Promise<Preview> {
  const { challenge } = await requireChallenge(c.env, id);
  const say = sayIn(languageOf(c));
  const closed = challenge.status === "closed";
  return {
    title: closed ? say("challenge.closed") : say("challenge.title", { name: challengerOf(say, challenge) }),
    description: closed ? say("site.tagline") : termsOf(say, challenge),
    url: challenge.url,
    image: startPicture(c),
  };
}

async function tournamentPreview(c: Context, id: string): Promise<Preview> {
  const head = (await findTournament(c.env.DB, id)) ?? refuse("not_found");
  const say = sayIn(languageOf(c));
  return {
    title: editionTitle(say, head),
    description: `${say("tournament.tagline")} ${describeTournament(say, head)}`,
    url: head.url,
    image: startPicture(c),
  };
}

function previewTags(origin: string, { title, description, url, image, feed }: Preview): string {
  const properties = {
    "og:type": "website",
    "og:site_name": "Gounki",
    "og:title": title,
    "og:description": description,
    "og:url": url,
    "og:image": image,
    "og:image:width": PICTURE_WIDTH,
    "og:image:height": PICTURE_HEIGHT,
  };
  const tags = Object.entries(properties).map(([name, value]) => html`<meta property="${name}" content="${value}">`);
  const discovery = html`<link rel="alternate" type="application/json+oembed" href="${origin}/oembed?url=${encodeURIComponent(url)}&amp;format=json">`;
  const following = feed && html`<link rel="alternate" type="application/atom+xml" title="${title}" href="${feed}">`;
  return String(html`${tags}<meta name="twitter:card" content="summary">${discovery}${following}`);
}

/** A static page with a preview in its head. If its subject is missing, the page itself says what is wrong. */
async function pageAbout(
  c: Context,
  shell: string,
  previewOf: (c: Context, id: string) => Promise<Preview>,
): Promise<Response> {
  const id = c.req.param("id")!;
  const origin = originOf(c);
  const asset = await c.env.ASSETS.fetch(`${origin}/${shell}`);
  const headers = new Headers(asset.headers);
  headers.delete("etag");
  headers.set("cache-control", "no-cache");
  headers.set("vary", "accept-language");
  try {
    const preview = ID_PATTERN.test(id)
      ? await withinRateLimit(c, "read", () => previewOf(c, id))
      : refuse("not_found");
    const game = shell === "game" ? html`<meta name="game" content="${JSON.stringify(preview.game)}">` : "";
    return new HTMLRewriter()
      .on("title", { element: (title) => void title.setInnerContent(`${preview.title} · Gounki`) })
      .on("head", { element: (head) => void head.append(previewTags(origin, preview) + game, { html: true }) })
      .transform(new Response(asset.body, { headers }));
  } catch (error) {
    const problem = problemOf(error);
    if (!problem) throw error;
    if (problem.facts.seconds) headers.set("retry-after", String(problem.facts.seconds));
    return new Response(asset.body, { status: STATUS[problem.code], headers });
  }
}

/**
 * A static page with a preview, which takes the site's own address. What it shows may be in the fragment, which no server
 * sees: WordPress puts the whole link in the place of the address given here.
 */
async function embeddablePage(c: Context, path: string, title: Key): Promise<Response> {
  const origin = originOf(c);
  const say = sayIn(languageOf(c));
  const asset = await c.env.ASSETS.fetch(origin + path);
  const headers = new Headers(asset.headers);
  headers.delete("etag");
  headers.set("vary", "accept-language");
  const url = origin + c.req.path + new URL(c.req.url).search;
  const tags = previewTags(origin, {
    title: `${say(title)} · Gounki`,
    description: say("home.race"),
    url,
    image: startPicture(c),
  });
  return new HTMLRewriter()
    .on("head", { element: (head) => void head.append(tags, { html: true }) })
    .transform(new Response(asset.body, { headers }));
}

export const pageRoutes = new Hono<AppEnv>()
  .get("/g/:id", (c) => pageAbout(c, "game", gamePreview))
  .get("/g/:id/", (c) => c.redirect(`/g/${encodeURIComponent(c.req.param("id"))}`, 308))
  .get("/c/:id", (c) => pageAbout(c, "challenge", challengePreview))
  .get("/c/:id/", (c) => c.redirect(`/c/${encodeURIComponent(c.req.param("id"))}`, 308))
  .get("/t/:id", (c) => pageAbout(c, "tournament", tournamentPreview))
  .get("/t/:id/", (c) => c.redirect(`/t/${encodeURIComponent(c.req.param("id"))}`, 308))
  .get("/join", (c) => c.redirect("/tournament#code"))
  .get("/puzzles", (c) => embeddablePage(c, "/puzzle", "puzzles.today"))
  .get("/puzzles/", (c) => c.redirect("/puzzles", 308))
  .get("/embed/:id", (c) =>
    c.req.path === RECORD_LINK ? embeddablePage(c, RECORD_FRAME, "board.board") : pageAbout(c, "embed", gamePreview),
  );

/** What a link to this site shows in a frame. */
interface Framed {
  address: string;
  shown: WidgetAttributes;
  title: string;
  game?: Game;
}

async function framedAt(c: Context, target: URL): Promise<Framed> {
  const origin = originOf(c);
  const inFrame = (shown: WidgetAttributes, title = "Gounki"): Framed => ({
    address: origin + RECORD_FRAME + embedFragment(shown),
    shown,
    title,
  });
  const [, kind, id = ""] = target.pathname.split("/");
  if (kind === "t" && ID_PATTERN.test(id)) return inFrame({ tournament: id }, (await tournamentPreview(c, id)).title);
  if (kind === "c" && ID_PATTERN.test(id)) return inFrame({ challenge: id }, (await challengePreview(c, id)).title);
  if (kind === "puzzles") return inFrame({ puzzle: /[#&]n=(\d+)/.exec(target.hash)?.[1] ?? "daily" });
  const { game: _id, ...options } = attributesAt(target);
  if ([RECORD_FRAME, RECORD_LINK].includes(target.pathname)) {
    const hasSubject = options.moves || options.position || options.mode || options.puzzle;
    return inFrame(hasSubject ? options : { ...options, mode: "explore" });
  }
  const game = await readGame(c, idInPath(target.pathname) ?? refuse("not_found"));
  const address = `${origin}/embed/${game.id}${Object.keys(options).length > 0 ? embedFragment(options) : ""}`;
  return { address, shown: { ...options, game: game.id }, title: titleOf(sayIn(languageOf(c)), game), game };
}

export const oembedRoutes = resource(OEMBED_ROUTES, {
  "GET /oembed": async (c, { query: { url, maxwidth = Infinity, maxheight = Infinity, format } }) => {
    const origin = originOf(c);
    const target = URL.parse(url);
    if (target?.host !== new URL(origin).host) return refuse("not_found");
    const { address, shown, title, game } = await framedAt(c, target);
    if (format !== "json") refuse("unsupported_format");
    const width = Math.max(Math.min(EMBED_WIDTH, maxwidth, widestEmbed(maxheight)), 1);
    const height = Math.min(heightOfFrame(shown, width), maxheight);
    // The pasted link may have had a secret after its #.
    const link = target.pathname.startsWith(RECORD_FRAME) ? address : origin + target.pathname;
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
        // WordPress lets a frame set its height and open links only if a quotation comes first.
        html:
          html`<blockquote><a href="${link}">${title}</a></blockquote>` + frameSnippet(address, shown, width, height),
        width,
        height,
        ...(PICTURE_WIDTH <= maxwidth && PICTURE_HEIGHT <= maxheight && thumbnail),
      },
    };
  },
});
