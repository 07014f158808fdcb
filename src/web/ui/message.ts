import { SITE } from "../../text/site.ts";
import { say } from "../client/language.ts";

/** A TypeError is a script that did not arrive, which the browser would report by its address. */
export const messageOf = (error: unknown): string =>
  error instanceof TypeError ? say(SITE.unloaded) : (error as Error).message;
