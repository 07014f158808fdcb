import type { PushPayload } from "../../../api/index.ts";
import { SAMPLE_ID } from "../../../game/id.ts";
import { titleOf } from "../../../text/game.ts";
import { speaker } from "../../../text/phrase.ts";
import type { Locale, Notice } from "../channel.ts";
import { noticeUrl, noticeWithMessage } from "../notice.ts";

/** Mozilla's bridge to Android takes under 2,800 bytes, of which encryption uses 103. */
const MAX_BYTES = 2690;

/** About what a lock screen shows, in characters. */
const SHORT = 200;

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > SHORT ? `${characters.slice(0, SHORT).join("")}…` : text;
}

/** The text is in it twice, so a long message may have to be cut. */
export function pushPayload({ event, color }: Notice, locale: Locale, origin: string, viaPlayer = false): Uint8Array {
  const { id } = event.game;
  const { lang } = locale;
  const title = id === SAMPLE_ID ? "Gounki" : titleOf(speaker(lang), event.game);
  function encode(body: string, declared: string): Uint8Array {
    const notification = { title, body: declared, navigate: noticeUrl(origin, id), tag: id, lang };
    const payload: PushPayload = {
      web_push: 8030,
      notification,
      title,
      body,
      game: id,
      ...(viaPlayer && { viaPlayer }),
    };
    return new TextEncoder().encode(JSON.stringify(payload));
  }
  const whole = noticeWithMessage(event, color, locale);
  const short = shorten(whole);
  return [encode(whole, whole), encode(whole, short)].find(({ length }) => length <= MAX_BYTES) ?? encode(short, short);
}
