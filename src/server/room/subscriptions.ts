import type { ChannelKind } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { isPlaying, type Match, turnKey, turnOf } from "../../game/match.ts";
import { viewOf } from "../../game/view.ts";
import { type Channels, type Email, HEALTHY, type Locale, type Push, type Webhook } from "../notify/channels.ts";
import { refuse, refuseUntil } from "../problem.ts";
import { randomToken, randomWebhookSecret } from "../secrets.ts";
import type { Order, Outbox } from "./outbox.ts";
import { MAIL_HOLD } from "./routing.ts";
import type { RoomState } from "./store.ts";

export const CHANNEL_KINDS = ["webhook", "email", "push"] as const;
const EXTRAS_A_DAY = 20;

export type ChannelRequest =
  | { type: "webhook"; webhook: Locale & Pick<Webhook, "url" | "format"> }
  | { type: "push"; push: Locale & Pick<Push, "endpoint" | "keys"> }
  /** `proof` is good already if `confirmed`, and else becomes so. */
  | { type: "email"; email: Locale & Pick<Email, "address" | "remindersOnly" | "confirmed" | "proof"> }
  | { type: "remove" | "test" | "enable"; kind: ChannelKind };

/** One seat's channels, open for editing. */
export interface Desk {
  match: Match;
  color: Color;
  channels: Channels;
  outbox: Outbox;
  watching: boolean;
}

/** Counts something sent on request, not by the game, and says whether the day's limit allows it. */
export function countExtra(channels: Channels): boolean {
  const day = Math.floor(Date.now() / DAY);
  channels.extras = { day, count: (channels.extras?.day === day ? channels.extras.count : 0) + 1 };
  return channels.extras.count <= EXTRAS_A_DAY;
}

export const refuseUntilTomorrow = (): never => refuseUntil((DAY - (Date.now() % DAY)) / SECOND);

export const sameAddress = (first: string, second: string): boolean => first.toLowerCase() === second.toLowerCase();

/** Someone who turns mail on during their turn needs a mail to reply to. */
export function announceTurn({ match, color, channels: { email }, watching }: Desk): Order[] {
  const turn = turnKey(match);
  if (!email || email.remindersOnly || email.announced === turn || !isPlaying(match) || turnOf(match) !== color) {
    return [];
  }
  email.announced = turn;
  return [{ lane: `${color}:email`, job: { kind: "turn", turn }, hold: watching ? MAIL_HOLD : 0 }];
}

function setEmail(desk: Desk, wanted: (ChannelRequest & { type: "email" })["email"]): Order[] {
  const { channels, color, outbox } = desk;
  const old = channels.email;
  if (old?.enabled && sameAddress(old.address, wanted.address)) {
    channels.email = { ...old, ...wanted, confirmed: old.confirmed || wanted.confirmed, proof: old.proof };
    return channels.email.confirmed ? announceTurn(desk) : [];
  }
  outbox.clear(`${color}:email`);
  channels.email = { ...HEALTHY, ...wanted, confirmToken: randomToken() };
  if (wanted.confirmed) return announceTurn(desk);
  if (!countExtra(channels)) refuseUntilTomorrow();
  return [{ lane: `${color}:email`, job: { kind: "confirm" } }];
}

export function removeChannel({ channels, color, outbox }: Omit<Desk, "match" | "watching">, kind: ChannelKind): void {
  delete channels[kind];
  outbox.clear(`${color}:${kind}`);
}

function revive(desk: Desk, kind: ChannelKind, test: boolean): Order[] {
  const { channels, color, match } = desk;
  const channel = channels[kind];
  if (!channel || (kind === "email" && !channels.email?.confirmed)) refuse("no_channel");
  if (!countExtra(channels)) refuseUntilTomorrow();
  Object.assign(channel, HEALTHY);
  desk.outbox.hurry(`${color}:${kind}`);
  const event = { type: "game.test", at: Date.now(), game: viewOf(match) } as const;
  return test ? [{ lane: `${color}:${kind}`, job: { kind: "event", event } }] : [];
}

export function editChannels(desk: Desk, request: ChannelRequest): Order[] {
  const { channels, color, outbox } = desk;
  switch (request.type) {
    case "email":
      return setEmail(desk, request.email);
    case "test":
    case "enable":
      return revive(desk, request.kind, request.type === "test");
    case "remove":
      removeChannel(desk, request.kind);
      return [];
    case "push":
      channels.push = { ...HEALTHY, ...request.push };
      break;
    case "webhook": {
      const secret = channels.webhook?.url === request.webhook.url ? channels.webhook.secret : randomWebhookSecret();
      channels.webhook = { ...HEALTHY, ...request.webhook, secret };
    }
  }
  // What the last destination missed goes to the new one.
  outbox.hurry(`${color}:${request.type}`);
  return [];
}

/** The channels of a rematch: each player's own, under their new colour. */
export function inheritChannels({ channels }: RoomState): RoomState["channels"] {
  const inherited: RoomState["channels"] = { white: {}, black: {} };
  for (const color of COLORS) {
    const { webhook, push, email } = channels[color];
    const confirmed = email?.confirmed
      ? { ...email, announced: undefined, answered: undefined, quoted: undefined }
      : undefined;
    inherited[opponent(color)] = { webhook, push, email: confirmed };
  }
  return inherited;
}
