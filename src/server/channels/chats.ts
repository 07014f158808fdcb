// What each chat service wants of a webhook. What players write must not ping, format or link there.
import type { WebhookFormat } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";

/** A zero-width space stops a mention, a link or a number from being recognised. */
const BREAK = "$&\u200b";

const defuse = (text: string): string => text.replace(/@|:(?=\/\/)|[.。．｡](?=[\p{L}\p{N}])/gu, BREAK);

const plainForDiscord = (text: string): string => defuse(text).replace(/[\\*_~`|<>[\]()#:-]/g, "\\$&");

const plainForSlack = (text: string): string =>
  defuse(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const PHONE_NUMBER = /\d(?:[ ()-]{0,2}\d){4,}/g;

/** Where no markup is read, apps still make links of #tags, $TICKERS, /commands and phone numbers. */
export const plainForText = (text: string): string =>
  defuse(text)
    .replace(/[#$/<](?=\S)|\](?=\()/g, BREAK)
    .replace(PHONE_NUMBER, (number) => number.replace(/\d/g, BREAK));

/** What a chat is told. A chat keeps a link's preview long after the game has moved on, so the board comes as `image`. */
export interface ChatMessage {
  text: string;
  url: string;
  image?: string;
}

/** A receiver that shows a sentence to a person. */
interface Chat {
  plain(text: string): string;
  /** A string is sent as it is, and an object as JSON. */
  body(message: ChatMessage, webhook: URL): string | object;
  headers?(message: ChatMessage): Record<string, string>;
  /** These are set in the URL's query, where null takes a parameter out. */
  query?: Record<string, string | null>;
  /** The milliseconds to leave between two messages. */
  gap?: number;
  /** It fetches the picture first, and answers with this status if it cannot. */
  statusWithoutImage?: number;
}

export const CHATS: Record<Exclude<WebhookFormat, "standard">, Chat> = {
  discord: {
    plain: plainForDiscord,
    body: ({ text, url, image }) => ({
      // Angle brackets keep a link from being previewed.
      content: `${text}\n${image ? `<${url}>` : url}`,
      embeds: image && [{ image: { url: image } }],
      allowed_mentions: { parse: [] },
    }),
    query: { wait: "true" },
  },
  slack: {
    plain: plainForSlack,
    body: ({ text, url, image }) => ({
      text: `${text}\n${url}`,
      mrkdwn: false,
      ...(image && {
        unfurl_links: false,
        unfurl_media: false,
        blocks: [
          { type: "section", text: { type: "plain_text", text, emoji: false } },
          { type: "section", text: { type: "mrkdwn", text: `<${url}>` } },
          { type: "image", image_url: image, alt_text: "Gounki" },
        ],
      }),
    }),
    gap: SECOND,
    statusWithoutImage: 400,
  },
  telegram: {
    plain: plainForText,
    body: ({ text, url, image }, { searchParams }) => ({
      chat_id: searchParams.get("chat_id"),
      text: `${text}\n${url}`,
      link_preview_options: image && { url: image, prefer_large_media: true },
    }),
    // A URL copied from an example may hold these.
    query: { parse_mode: null, text: null },
  },
  text: {
    plain: plainForText,
    body: ({ text, url }) => `${text}\n${url}`,
    // These are ntfy's, where a header overrules the URL's query.
    headers: ({ url, image }) => ({
      title: "Gounki",
      click: url,
      markdown: "no",
      ...(image && { attach: image, filename: "board.png" }),
    }),
  },
};

/** The answers that trying again will not change. Telegram's 400 is for a chat that it does not know. */
export const FINAL_STATUSES: Record<WebhookFormat, number[]> = {
  standard: [410],
  discord: [401, 404, 410],
  slack: [403, 404, 410],
  telegram: [400, 401, 403, 404, 410],
  text: [401, 403, 410],
};

export const isDiscord = ({ hostname, pathname }: URL): boolean =>
  /(^|\.)discord(app)?\.com$/.test(hostname) && /^\/api\/(v\d+\/)?webhooks\//.test(pathname);

const TELEGRAM_HOST = "api.telegram.org";
const TELEGRAM_PATH = /^\/bot[^/]+\/sendMessage$/i;

export function guessFormat(url: URL): WebhookFormat {
  const { hostname, pathname } = url;
  if (isDiscord(url)) return pathname.endsWith("/slack") ? "slack" : "discord";
  if (/^hooks\.slack(-gov)?\.com$/.test(hostname)) return "slack";
  if (hostname === TELEGRAM_HOST) return "telegram";
  return hostname.startsWith("ntfy.") ? "text" : "standard";
}

export const namesTelegramChat = ({ hostname, pathname, searchParams }: URL): boolean =>
  !!searchParams.get("chat_id") && (hostname !== TELEGRAM_HOST || TELEGRAM_PATH.test(pathname));
