import type { JSX } from "preact";
import { say } from "../data/language.ts";

export const UnreadCount = ({ count }: { count: number | undefined }): JSX.Element | null =>
  count ? <small class="unread">{say("myGames.newMessages", { count })}</small> : null;
