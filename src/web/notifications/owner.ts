import type { AnswerOf, BodyOf, ChannelKind, ChannelViews } from "../../api/index.ts";

type SetRoute<Kind extends ChannelKind> = `PUT /api/games/{id}/${Kind}`;

/** Whoever the channels belong to. Once a change has resolved, `channels` shows it. */
export interface ChannelOwner {
  channels: ChannelViews & { canEmail: boolean };
  set: {
    [Kind in ChannelKind]: (
      body: BodyOf<SetRoute<Kind>>,
    ) => Promise<Kind extends "push" ? unknown : AnswerOf<SetRoute<Kind>>>;
  };
  /** Changes the webhook's URL, and keeps its secret. */
  correctWebhook(body: BodyOf<SetRoute<"webhook">>): Promise<Pick<ChannelViews, "webhook">>;
  /** The route that takes a rotated push subscription. */
  pushRenewal: string;
  /** For a player, the devices that get pushes beside this one. */
  otherDevices?: { count: number; remove(): Promise<void> };
  remove(kind: ChannelKind): Promise<void>;
  test(kind: ChannelKind): Promise<void>;
  enable(kind: ChannelKind): Promise<void>;
  /** What only a player's mail has. */
  playerMail?: {
    set(body: BodyOf<"PUT /api/me/email">): Promise<AnswerOf<"PUT /api/me/email">>;
    /** Mails again about the games that were unsubscribed from. */
    restartGames(): Promise<void>;
  };
  /** Sends the confirmation mail again. */
  resendEmail(): Promise<void>;
  /** Finds out whether the address has been blocked, or allowed again, from somewhere else. */
  checkEmail(): Promise<void>;
  refresh(): Promise<void>;
}
