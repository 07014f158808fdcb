import { encodeGif, type Frame } from "./gif.ts";

/** Lets the page paint and answer. A timer would do, but a tab in the background gets only one a second. */
const pause = (): Promise<void> =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });

/** Makes the GIF, telling how many frames are done. Gives nothing once `signal` is aborted. */
export async function makeFilm(
  frames: readonly Frame[],
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Blob | undefined> {
  const parts: BlobPart[] = [];
  for (const part of encodeGif(frames)) {
    onProgress(parts.push(part));
    await pause();
    if (signal.aborted) return undefined;
  }
  return new Blob(parts, { type: "image/gif" });
}
