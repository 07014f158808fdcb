// When the page speaks of notifications. The prompt itself is fetched only then.
import type { ChannelViews, Game } from "../../api/index.ts";
import { isNotified } from "../client/notified.ts";
import type { Session } from "./session.ts";

export const isEarly = (game: Game): boolean => game.ply <= 3;

export const isFailing = ({ webhook, email, push }: ChannelViews): boolean =>
  [webhook, email, push].some((channel) => channel?.last?.ok === false);

export const mayPrompt = ({ game, seat }: Session): boolean =>
  !!seat && !game.result && ((isEarly(game) && !isNotified()) || isFailing(seat) || seat.email?.confirmed === false);
