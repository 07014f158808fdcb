// Everything that a subscriber can be told. A new kind is a shape in `Notification` and an entry in `KINDS`.

import type { Challenge } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { COLORS, opponent } from "../../engine/index.ts";
import { SAMPLE_ID } from "../../game/id.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { isTurnOf, votingIn } from "../../game/view.ts";
import { boardImagePath } from "../../picture/url.ts";
import { describeEnding, nameOf, titleOf } from "../../text/game.ts";
import { sayIn } from "../../text/languages.ts";
import type { Say } from "../../text/say.ts";
import { BASE_LANGUAGE } from "../../text/say.ts";
import { termsOf } from "../../text/terms.ts";
import { editionTitle } from "../../text/tournament.ts";
import { gameUrl } from "../links.ts";
import { describeTournamentNews, type TournamentNotification } from "./tournament-notifications.ts";

/** An event of a game, as one seat hears it. */
export interface GameNotification {
  kind: "event";
  event: GameEvent;
  color: Color;
}

/** What every notification has that is about no game. */
interface OtherNotification {
  at: number;
  /** A person hears the same from another notification. */
  onlyForPrograms?: boolean;
}

export type Notification =
  | GameNotification
  | TournamentNotification
  /** A player's challenge has closed by itself. */
  | (OtherNotification & { kind: "closing"; because: "away" | "timeouts"; challenge: Challenge })
  /** An invitation has come, or the person with this name has declined one of the player's. */
  | (OtherNotification & { kind: "invitation"; action: "received" | "declined"; name: string; challenge: Challenge });

/** How a person reads words and times. */
export interface Locale {
  lang: string;
  timeZone: string;
}

type Reader = Locale & { hidesMessages?: boolean };

/** A notification as a person reads it. */
export interface Wording {
  /** The heading of a push. */
  title: string;
  /** The subject of a mail, where it is not the title. */
  subject?: string;
  text: string;
  url: string;
  /** Gives the address of a picture of the position, if it is about a game. That replays the game, so only on request. */
  image?(): string;
  /** The label of a mail's button, which leads to `url`. */
  button?: string;
  /** A push takes the place of an undelivered one with the same topic. */
  topic: string;
}

/** A notification as a program reads it, in the body of a webhook. */
interface Payload {
  type: string;
  at: number;
  data: object;
}

/** Makes harmless what players wrote, for a chat that would read it as markup. */
type Escape = (text: string) => string;

interface Kind<Own> {
  payload(notification: Own): Payload;
  wording(notification: Own, reader: Reader, origin: string, inChat?: Escape): Wording;
}

export const opponentName = (say: Say, game: Game, color: Color): string =>
  nameOf(say, game, opponent(color), say("game.opponent"));

export function headline(say: Say, event: GameEvent, color: Color, name: string): string {
  switch (event.type) {
    case "game.joined":
    case "game.rematch":
      if (event.game.tournament) return say("notices.paired", { name });
      return say("by" in event && event.by ? "notices.joined" : "notices.rematch", { name });
    case "game.moved":
      return say("notices.moved", { name, move: event.move });
    case "game.offer":
      return say(`offered.${event.offer.kind}`, { name });
    case "game.takeback":
      return say("notices.takeback", { name });
    case "game.reminder":
      return say(event.reminder === "final" ? "notices.final" : "notices.reminder", { name });
    case "game.message":
      return say("notices.message", { name });
    case "game.finished":
      return describeEnding(say, event.game, color, name);
    case "game.test":
      return say("notices.test");
  }
}

/** "Your turn", with the deadline in the reader's zone; nothing if it is not their turn. `own` addresses them by name. */
export function turnSentences(game: Game, color: Color, { lang, timeZone }: Locale, own = ""): string[] {
  if (!isTurnOf(game, color)) return [];
  const say = sayIn(lang);
  const turn = `${own ? say("notices.turnOf", { own }) : say("game.yourTurn")}.`;
  if (!game.deadline) return [turn];
  // Plain English would give the American order and a twelve-hour clock.
  const time = new Date(game.deadline).toLocaleString(lang === BASE_LANGUAGE ? "en-GB" : lang, {
    timeZone,
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return [turn, say("notices.deadline", { time })];
}

/** Who beat whom, or else who played, since a room full of people may read it. Nothing if neither player has a name. */
function namedResult(say: Say, game: Game, plain: Escape): string[] {
  const { winner } = game.result!;
  if (!COLORS.some((color) => nameOf(say, game, color, ""))) return [];
  if (!winner) return [`${plain(titleOf(say, game))}.`];
  const name = (color: Color): string => plain(nameOf(say, game, color));
  return [`${say("notices.beat", { winner: name(winner), loser: name(opponent(winner)) })}.`];
}

/** What happened in a game and what to do, in a few sentences. `inChat` is given where others read along. */
export function describeEvent(event: GameEvent, color: Color, locale: Locale, inChat?: Escape): string {
  const say = sayIn(locale.lang);
  const { game } = event;
  const plain = inChat ?? String;
  const name = plain(
    event.type === "game.moved" && event.by === color ? nameOf(say, game, color) : opponentName(say, game, color),
  );
  const move = event.type === "game.moved" ? { move: plain(event.move) } : {};
  const news = `${headline(say, { ...event, ...move }, color, name)}.`;
  if (event.type === "game.finished") return [news, ...namedResult(say, game, plain)].join(" ");
  const title = inChat && event.type !== "game.test" ? [`${inChat(titleOf(say, game))}:`] : [];
  const call = votingIn(game) && event.type === "game.moved" ? [say("crowd.voteNow")] : [];
  return [...title, news, ...call, ...turnSentences(game, color, locale, inChat?.(nameOf(say, game, color, "")))].join(
    " ",
  );
}

export const quote = (say: Say, name: string, text: string): string =>
  say("notices.quote", { name, text: text.replace(/\s+/g, " ") });

const KINDS: { [Name in Notification["kind"]]: Kind<Notification & { kind: Name }> } = {
  event: {
    payload({ event: { type, at, game, ...facts }, color }) {
      return { type, at, data: { game, color, yourTurn: isTurnOf(game, color), ...facts } };
    },
    wording({ event, color }, reader, origin, inChat) {
      const say = sayIn(reader.lang);
      const { game } = event;
      const plain = inChat ?? String;
      const lines = [describeEvent(event, color, reader, inChat)];
      if ("message" in event && event.message) {
        const name = plain(opponentName(say, game, color));
        if (!reader.hidesMessages) lines.push(quote(say, name, plain(event.message)));
        else if (event.type === "game.moved") lines.push(`${say("notices.message", { name })}.`);
      }
      const image = (): string =>
        origin + boardImagePath("png", game.start, game.moves, votingIn(game)?.color ?? color);
      const common = { text: lines.join("\n"), image, topic: game.id };
      // A player's test is about no real game, so it leads to all of theirs.
      return game.id === SAMPLE_ID
        ? { ...common, title: "Gounki", subject: say("playerMail.testSubject"), url: `${origin}/` }
        : { ...common, title: titleOf(say, game), url: gameUrl(origin, game.id) };
    },
  },

  closing: {
    payload: ({ at, challenge }) => ({ type: "challenge.closed", at, data: { challenge } }),
    wording({ because, challenge }, { lang }, origin) {
      const say = sayIn(lang);
      return {
        title: "Gounki",
        subject: say("closing.subject"),
        text: `${say(`closing.${because}`)} ${say("closing.next")}`,
        url: `${origin}/`,
        button: say("playerMail.openGames"),
        topic: challenge.id,
      };
    },
  },

  tournament: {
    payload: ({ kind: _, event, at, ...data }) => ({ type: `tournament.${event}`, at, data }),
    wording(notification, { lang }, origin, plain = String) {
      const say = sayIn(lang);
      const { event, tournament } = notification;
      const table = `${tournament.url}${event === "opened" ? "" : `?edition=${tournament.edition}`}`;
      return {
        title: editionTitle(say, tournament),
        text: describeTournamentNews(say, notification, plain),
        url: event === "result" ? gameUrl(origin, notification.game.id) : table,
        button: say("tournament.open"),
        topic: tournament.id,
      };
    },
  },

  invitation: {
    payload: ({ at, action, challenge }) => ({ type: `invitation.${action}`, at, data: { challenge } }),
    wording({ action, name, challenge }, { lang }, origin, plain = String) {
      const say = sayIn(lang);
      const news = (shown: string): string => say(`invitation.${action}`, { name: shown || say("game.opponent") });
      const terms = action === "received" ? ` ${termsOf(say, challenge)}.` : "";
      return {
        title: "Gounki",
        subject: `Gounki: ${news(name)}`,
        text: `${news(plain(name))}.${terms}`,
        url: `${origin}/`,
        button: say("playerMail.openGames"),
        topic: challenge.id,
      };
    },
  },
};

const kindOf = ({ kind }: Notification): Kind<Notification> => KINDS[kind];

export const isNotification = (content: { kind: string }): content is Notification =>
  Object.hasOwn(KINDS, content.kind);

export const isTest = (notification: Notification): boolean =>
  notification.kind === "event" && notification.event.type === "game.test";

export const payloadOf = (notification: Notification): Payload => kindOf(notification).payload(notification);

export const wordingOf = (notification: Notification, reader: Reader, origin: string, inChat?: Escape): Wording =>
  kindOf(notification).wording(notification, reader, origin, inChat);
