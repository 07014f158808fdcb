import type { JSX } from "preact";
import { LEARN } from "../../text/lessons.ts";
import { say } from "../client/language.ts";
import { load } from "../client/storage.ts";

/** A link to the game that this tab last showed, however the player left it. */
export function WayBack(): JSX.Element | null {
  const path = load("lastGame");
  return path ? <a href={path}>{say(LEARN.back)}</a> : null;
}
