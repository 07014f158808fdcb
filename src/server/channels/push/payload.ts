import type { PushPayload } from "../../../api/index.ts";
import { SAMPLE_ID } from "../../../game/id.ts";
import { titleOf } from "../../../text/game.ts";
import { speaker } from "../../../text/phrase.ts";
import type { Locale, Notice } from "../channel.ts";
import { type Closing, closingSentences } from "../closing.ts";
import { noticeUrl, noticeWithMessage } from "../notice.ts";

/** Mozilla's bridge to Android takes under 2,800 bytes, of which encryption uses 103. */
const MAX_BYTES = 2690;

/** About what a lock screen shows, in characters. */
const SHORT = 200;

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > SHORT ? `${characters.slice(0, SHORT).join("")}…` : text;
}

/** A notice about no game goes under the sample's id, which leads to the home page. */
function wordingOf(job: Notice | Closing, locale: Locale): { id: string; title: string; whole: string } {
  if (job.kind === "closing") return { id: SAMPLE_ID, title: "Gounki", whole: closingSentences(job, locale.lang) };
  const { game } = job.event;
  const title = game.id === SAMPLE_ID ? "Gounki" : titleOf(speaker(locale.lang), game);
  return { id: game.id, title, whole: noticeWithMessage(job.event, job.color, locale) };
}

/** The text is in it twice, so a long message may have to be cut. */
export function pushPayload(job: Notice | Closing, locale: Locale, origin: string, viaPlayer = false): Uint8Array {
  const { id, title, whole } = wordingOf(job, locale);
  const { lang } = locale;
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
  const short = shorten(whole);
  return [encode(whole, whole), encode(whole, short)].find(({ length }) => length <= MAX_BYTES) ?? encode(short, short);
}
