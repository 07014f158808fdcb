import { formatCell, formatMoves, formatPosition, type GameNode, lineFrom, parseComment } from "../../engine/index.ts";
import { frameSnippet, widgetSnippet } from "../../picture/embed.ts";
import { embedFragment, RECORD_FRAME, RECORD_LINK, type WidgetAttributes } from "../../picture/embed-address.ts";
import { boardImagePath } from "../../picture/url.ts";
import { pathTo } from "../board/cursor.ts";
import { say } from "../data/language.ts";
import type { Snippet } from "../share/snippets.tsx";
import { toFragment } from "../ui/address.ts";
import { Widget } from "../ui/widget.tsx";
import { type Analysis, addressOf, writeAnalysis, writeForWidget } from "./analysis.ts";

/** The whole record, open at the position shown. */
function attributesOf(analysis: Analysis): WidgetAttributes {
  const { orientation, record } = analysis;
  const { root, node } = analysis.cursor;
  const isDiagram = !formatMoves(root) && !record.result && Object.keys(record.tags).every((tag) => tag === "Position");
  if (isDiagram) return { position: formatPosition(root.position), orientation };
  // A blank line would end the element in Markdown.
  const moves = writeForWidget(analysis).trim().replace(/\n+/g, " ");
  if (lineFrom(root)[node.ply] !== node) return { moves, path: pathTo(node).join(" "), orientation };
  return { moves, ply: node.ply > 0 ? String(node.ply) : "", orientation };
}

/** One board, for each kind of blog: with scripts, with frames only, and with neither. */
export function boardSnippets(attributes: WidgetAttributes): Snippet[] {
  const { origin } = location;
  const fragment = embedFragment(attributes);
  const preview = <Widget attributes={attributes} />;
  return [
    { label: "share.widget", text: widgetSnippet(origin, attributes), preview },
    { label: "share.iframe", text: frameSnippet(origin + RECORD_FRAME + fragment, attributes), preview },
    { label: "share.wordPress", text: origin + RECORD_LINK + fragment, preview },
  ];
}

/** A picture's address takes this many arrows, and as many marked cells. */
const MOST_DRAWINGS = 16;

function drawingsQuery({ comment }: GameNode): string {
  const { arrows, cells } = parseComment(comment);
  const drawings = {
    arrows: arrows.map(({ color, from, to }) => color + formatCell(from) + formatCell(to)),
    cells: cells.map(({ color, cell }) => color + formatCell(cell)),
  };
  return Object.entries(drawings)
    .map(([name, items]) => (items.length > 0 ? `&${name}=${items.slice(0, MOST_DRAWINGS).join(",")}` : ""))
    .join("");
}

export function snippetsOf(analysis: Analysis): Snippet[] {
  const { origin } = location;
  const { root, node } = analysis.cursor;
  const link = `${origin}/analysis${toFragment(addressOf(analysis))}`;
  const path = boardImagePath("png", formatPosition(root.position), pathTo(node), analysis.orientation);
  const picture = origin + path + drawingsQuery(node);
  const alt = say("board.board");
  const preview = <img src={picture} alt={alt} />;
  return [
    { label: "share.link", text: link },
    { label: "share.record", text: writeAnalysis(analysis) },
    ...boardSnippets(attributesOf(analysis)),
    { label: "share.image", text: picture, preview },
  ];
}
