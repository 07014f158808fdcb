import type { ChannelViews, Game } from "../../api/index.ts";
import type { Session } from "./session.ts";

export interface PromptProps {
  session: Session;
  open: (panel: "notifications") => void;
}

export const isEarly = (game: Game): boolean => game.ply <= 3;

export const isFailing = ({ webhook, email, push }: ChannelViews): boolean =>
  [webhook, email, push].some((channel) => channel?.last?.ok === false);
