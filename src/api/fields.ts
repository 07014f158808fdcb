// The small values that several resources share.

import * as z from "zod";
import { COLORS } from "../engine/index.ts";
import { MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_TITLE_LENGTH } from "../game/limits.ts";
import { visibleName } from "../game/names.ts";
import type { Fault } from "../text/problems.ts";

/** A message that the server puts into the caller's language. */
export const fault = (name: Fault): { error: string } => ({ error: name });

/** Control characters, broken surrogates, and the marks that would reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

export const Color = z.enum(COLORS);
export const Token = z.string().max(100);
export const MoveText = z.string().max(100).meta({ example: "b2-b3" });
export const PositionText = z.string().max(400);
export const Count = z.int().min(0).max(100_000);
const oneLine = (length: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(length)
    .refine((name) => !UNPRINTABLE.test(name), fault("plainText"))
    .overwrite(visibleName);
export const Name = oneLine(MAX_NAME_LENGTH);
export const Title = oneLine(MAX_TITLE_LENGTH).min(1);
export const MessageText = z
  .string()
  .trim()
  .max(MAX_MESSAGE_LENGTH)
  .refine((text) => !UNPRINTABLE.test(text.replace(/[\r\n\t]/g, "")), fault("plainText"));
/** Only its writer reads it, so it is kept just as it was typed. */
export const NoteText = z.string().max(MAX_NOTE_LENGTH);

/** Every route of a seat takes this. */
export const SeatQuery = z.object({
  color: Color.optional().meta({
    description: "Which seat, if your key opens both. Without it, a move or a read is for the side to move.",
  }),
});

export const Time = z.iso.datetime();

export const Link = z.object({ token: z.string(), url: z.string() });
export type Link = z.infer<typeof Link>;

const IdempotencyKey = z.uuidv4().meta({ description: "A random UUID, kept secret. It works for 24 hours." });
export const IDEMPOTENCY_HEADERS = {
  optional: z.object({ "Idempotency-Key": IdempotencyKey.optional() }),
  required: z.object({ "Idempotency-Key": IdempotencyKey }),
  any: z.object({
    "Idempotency-Key": z.string().optional().meta({ description: "The same request with the same key is done once." }),
  }),
};
