import type { WidgetAttributes } from "./embed-address.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "./size.ts";

export const EMBED_WIDTH = 400;

/** A widget with its controls is five wide by eight high, as web/widget/widget.css has it. */
export const embedHeight = (width: number): number => Math.ceil((width * 8) / 5);
export const widestEmbed = (height: number): number => Math.floor((height * 5) / 8);

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const isDiagram = ({ game, challenge, tournament, puzzle, moves, mode }: WidgetAttributes): boolean =>
  !game && !challenge && !tournament && !puzzle && !moves && !mode;

/** A diagram has no controls, and is only as high as a picture. */
export const heightOfFrame = (shown: WidgetAttributes, width: number): number =>
  !isDiagram(shown) ? embedHeight(width) : Math.ceil((width * PICTURE_HEIGHT) / PICTURE_WIDTH);

/** The style keeps the frame's shape in a column narrower than its width. */
export function frameSnippet(
  address: string,
  shown: WidgetAttributes,
  width = EMBED_WIDTH,
  height = heightOfFrame(shown, width),
): string {
  const style = `border:0;max-width:100%;height:auto;aspect-ratio:${width}/${height}`;
  return `<iframe src="${escapeHtml(address)}" width="${width}" height="${height}" style="${style}" title="Gounki" loading="lazy"></iframe>`;
}

export const iframeSnippet = (origin: string, game: string): string =>
  frameSnippet(`${origin}/embed/${game}`, { game });

export const pictureSnippet = (page: string, alt: string): string =>
  `<a href="${page}"><img src="${page}.png" alt="${alt}" width="${PICTURE_WIDTH}" height="${PICTURE_HEIGHT}" style="max-width:100%;height:auto"></a>`;

/** The style holds the widget's place until its script arrives. */
export function widgetSnippet(origin: string, attributes: WidgetAttributes): string {
  const written = Object.entries(attributes).flatMap(([name, value]) =>
    value ? ` ${name}="${escapeHtml(value)}"` : [],
  );
  const shape = isDiagram(attributes) ? "20/23" : "5/8";
  // With a table, comments or variations, the widget chooses its own size.
  const style =
    attributes.tournament || /\{|\(\s*(\d+\.|[a-h][1-8])/.test(attributes.moves ?? "")
      ? "display:block;min-height:340px"
      : `display:block;max-width:${EMBED_WIDTH}px;aspect-ratio:${shape};overflow:hidden`;
  return `<script type="module" src="${origin}/widget.js"></script>\n<gounki-board${written.join("")} style="${style}"></gounki-board>`;
}
