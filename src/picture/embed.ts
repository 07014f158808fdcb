import { HEIGHT, WIDTH } from "./drawing.ts";

export const EMBED_WIDTH = 400;
/** The pixels that a widget's controls and text take under its board. web/widget/widget.css has the same figure. */
export const EMBED_FOOTER = 132;

export const embedHeight = (width: number): number => Math.ceil((width * HEIGHT) / WIDTH) + EMBED_FOOTER;
export const widestEmbed = (height: number): number => Math.floor(((height - EMBED_FOOTER) * WIDTH) / HEIGHT);

export const iframeSnippet = (origin: string, id: string, width = EMBED_WIDTH, height = embedHeight(width)): string =>
  `<iframe src="${origin}/embed/${id}" width="${width}" height="${height}" style="border:0;max-width:100%" title="Gounki" loading="lazy"></iframe>`;
