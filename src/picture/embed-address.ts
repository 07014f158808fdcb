// How the widget's attributes are written in the address of a frame, and read back.

export type WidgetAttributes = Record<string, string | undefined>;

/** A static file, which costs the Worker nothing. */
export const RECORD_FRAME = "/embed";
/** The same page from the Worker, which alone knows the site's address and so can announce oEmbed. */
export const RECORD_LINK = "/embed/record";

const OPTIONS = [
  "challenge",
  "tournament",
  "puzzle",
  "position",
  "ply",
  "path",
  "orientation",
  "lang",
  "mode",
  "level",
];

/** A position, bare or as the only tag of a record without moves. */
const DIAGRAM = /^(?:\[Position ")?((?:[rs\d()]+\/){7}[rs\d()]+ [wb])(?:"\]\s*\*?)?$/i;

export function embedFragment({ moves, ...options }: WidgetAttributes): string {
  const values = new URLSearchParams();
  for (const [name, value] of Object.entries({ record: moves, ...options })) if (value) values.set(name, value);
  // Markdown would read a deployment's * as emphasis.
  return `#${String(values).replaceAll("*", "%2A")}`;
}

export function attributesAt({ pathname, search, hash }: URL): Record<string, string> {
  // WordPress appends a second fragment, #?secret=…
  const fragment = hash.replace(/#\?secret=.*/, "").slice(1);
  const values = new Map([...new URLSearchParams(search), ...new URLSearchParams(fragment)]);
  const options = Object.fromEntries([...values].filter(([name]) => OPTIONS.includes(name)));
  const game = pathname === RECORD_LINK ? undefined : pathname.split("/")[2];
  if (game) return { ...options, game };
  const moves = values.get("record")?.trim();
  if (!moves) return options;
  const position = DIAGRAM.exec(moves)?.[1];
  return position ? { ...options, position } : { ...options, moves };
}

/** WordPress sends the whole link, encoded once more, in an address of which Cloudflare takes 16 KB. */
export const fitsWordPress = (link: string): boolean =>
  link.length <= 10_000 && encodeURIComponent(link).length <= 16_000;
