import { detect } from "chardet";
import { GounkiError } from "../errors.ts";

/** Turns a file's bytes into text, in whichever encoding it seems to have been saved. */
export function decodeRecord(bytes: Uint8Array): string {
  try {
    return new TextDecoder(detect(bytes)!).decode(bytes);
  } catch {
    throw new GounkiError("bad_encoding");
  }
}
