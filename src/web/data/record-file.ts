// Guessing a file's encoding takes a library half as large as the widget, so it is fetched when a file is opened.

/** The build writes in the address of that script. */
declare const DECODER_SCRIPT: string;

type Decoder = typeof import("../../engine/record/decode.ts");

/** The text of a record that someone has saved, in any encoding. */
export async function readRecordFile(file: Pick<Blob, "arrayBuffer">): Promise<string> {
  const { decodeRecord }: Decoder = await (IS_PACKAGED
    ? import("../../engine/record/decode.ts")
    : import(new URL(DECODER_SCRIPT, import.meta.url).href));
  return decodeRecord(new Uint8Array(await file.arrayBuffer()));
}
