export const EMBED_WIDTH = 400;

/** A widget with its controls is five wide by eight high, as web/widget/widget.css has it. */
export const embedHeight = (width: number): number => Math.ceil((width * 8) / 5);
export const widestEmbed = (height: number): number => Math.floor((height * 5) / 8);

export const iframeSnippet = (origin: string, id: string, width = EMBED_WIDTH, height = embedHeight(width)): string =>
  `<iframe src="${origin}/embed/${id}" width="${width}" height="${height}" style="border:0;max-width:100%" title="Gounki" loading="lazy"></iframe>`;

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The style holds the widget's place until its script arrives. */
export function widgetSnippet(origin: string, attributes: Record<string, string | undefined>): string {
  const written = Object.entries(attributes).flatMap(([name, value]) =>
    value ? ` ${name}="${escapeHtml(value)}"` : [],
  );
  const shape = attributes.game || attributes.moves || attributes.mode ? "5/8" : "20/23";
  const style = `display:block;max-width:${EMBED_WIDTH}px;aspect-ratio:${shape};overflow:hidden`;
  return `<script type="module" src="${origin}/widget.js"></script>\n<gounki-board${written.join("")} style="${style}"></gounki-board>`;
}
