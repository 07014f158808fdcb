/** Decodes a file as people save them: UTF-8 or UTF-16, with or without a mark, or else Windows-1252. */
export function decodeRecord(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const head = bytes.subarray(0, 200);
  const zeros = (parity: number): number => head.filter((byte, index) => !byte && index % 2 === parity).length;
  if ((first === 0xff && second === 0xfe) || zeros(1) > Math.max(zeros(0), head.length / 4)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || zeros(0) > head.length / 4) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
