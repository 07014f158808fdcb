import type { Challenge } from "../../api/index.ts";
import { CLOSING } from "../../text/notices.ts";
import { type Language, speaker } from "../../text/phrase.ts";

/** A player's challenge has closed by itself. It is about no game. */
export interface Closing {
  kind: "closing";
  because: "away" | "timeouts";
  challenge: Challenge;
  at: number;
}

export function closingSentences({ because }: Closing, lang: Language): string {
  const say = speaker(lang);
  return `${say(CLOSING[because])} ${say(CLOSING.next)}`;
}
