import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Color, type GameNode, lineFrom, lineTo } from "../../engine/index.ts";
import { endOf } from "../../engine/record/tree.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check } from "../ui/controls.tsx";
import { framesOf, makeGif } from "./gif.ts";

const describeSize = (bytes: number): string =>
  Math.ceil(bytes / 1000).toLocaleString(say.lang, { style: "unit", unit: "kilobyte" });

function Maker({ line, orientation }: { line: GameNode[]; orientation: Color }): JSX.Element {
  const { busy, error, run } = useAction();
  const [percent, setPercent] = useState(0);
  const [made, setMade] = useState<{ url: string; size: number }>();
  const making = useRef<AbortController>(undefined);
  const stop = (): void => making.current?.abort();
  useEffect(() => stop, []);
  useEffect(() => made && (() => URL.revokeObjectURL(made.url)), [made]);

  async function make(): Promise<void> {
    setPercent(0);
    making.current = new AbortController();
    const frames = framesOf(line, orientation);
    // Whole percents spare the page a redraw at every frame of a long game.
    const report = (done: number): void => setPercent(Math.floor((100 * done) / frames.length));
    const gif = await makeGif(frames, making.current.signal, report);
    if (gif) setMade({ url: URL.createObjectURL(gif), size: gif.size });
  }

  if (made) {
    const save = (): void =>
      Object.assign(document.createElement("a"), { href: made.url, download: "gounki.gif" }).click();
    return (
      <>
        <Button label={say("gif.save", { size: describeSize(made.size) })} primary onClick={save} />
        <figure class="preview">
          <figcaption>{say("share.preview")}</figcaption>
          <img src={made.url} alt={say("gif.picture")} width={PICTURE_WIDTH} height={PICTURE_HEIGHT} />
        </figure>
      </>
    );
  }
  return (
    <>
      <Button
        label={say(busy ? "gif.stop" : "gif.make")}
        primary={!busy}
        onClick={busy ? stop : () => void run(make)}
      />
      {busy && <progress value={percent} max={100} aria-label={say("gif.making")} />}
      <Alert text={error} />
    </>
  );
}

export interface GifMakerProps {
  /** The picture shows the line that passes through this position. */
  node: GameNode;
  orientation: Color;
}

export function GifMaker({ node, orientation }: GifMakerProps): JSX.Element {
  const [fromHere, setFromHere] = useState(false);
  const line = fromHere ? lineFrom(node) : lineTo(endOf(node));
  if (line.length < 2) return <p>{say("gif.noMoves")}</p>;
  return (
    <>
      {node.parent && node.children.length > 0 && (
        <Check label={say("gif.fromHere")} checked={fromHere} onChange={setFromHere} />
      )}
      <Maker key={`${fromHere} ${orientation}`} line={line} orientation={orientation} />
    </>
  );
}
