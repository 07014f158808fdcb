import { GounkiError } from "../../engine/index.ts";
import { describeCause } from "../../text/causes.ts";
import { capitalise } from "../../text/phrase.ts";
import { say } from "../client/language.ts";
import { messageOf } from "./message.ts";

/** Any error in the reader's language, the engine's included. */
export const explain = (error: unknown): string =>
  error instanceof GounkiError ? `${capitalise(describeCause(say, error))}.` : messageOf(error);
