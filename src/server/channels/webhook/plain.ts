// What players write must not ping, format or link in a chat.

/** A zero-width space stops a mention, a link or a number from being recognised. */
const BREAK = "$&\u200b";

const defuse = (text: string): string => text.replace(/@|:(?=\/\/)|[.。．｡](?=[\p{L}\p{N}])/gu, BREAK);

export const plainForDiscord = (text: string): string => defuse(text).replace(/[\\*_~`|<>[\]()#:-]/g, "\\$&");

export const plainForSlack = (text: string): string =>
  defuse(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const PHONE_NUMBER = /\d(?:[ ()-]{0,2}\d){4,}/g;

/** Where no markup is read, apps still make links of #tags, $TICKERS, /commands and phone numbers. */
export const plainForText = (text: string): string =>
  defuse(text)
    .replace(/[#$/<](?=\S)|\](?=\()/g, BREAK)
    .replace(PHONE_NUMBER, (number) => number.replace(/\d/g, BREAK));
