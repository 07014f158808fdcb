import { formatCell, formatPosition, type GameNode, glyphOf, isMoveMark, parseComment } from "../../engine/index.ts";
import { frameSnippet, widgetSnippet } from "../../picture/embed.ts";
import {
  embedFragment,
  fitsWordPress,
  RECORD_FRAME,
  RECORD_LINK,
  type WidgetAttributes,
} from "../../picture/embed-address.ts";
import { boardImagePath } from "../../picture/url.ts";
import { pathTo } from "../board/cursor.ts";
import { say } from "../data/language.ts";
import type { Snippet } from "../share/snippets.tsx";
import { toFragment } from "../ui/address.ts";
import { Widget } from "../ui/widget.tsx";
import { type Analysis, addressOf, widgetAttributesOf, writeAnalysis } from "./analysis.ts";

/** One board, for each kind of blog: with scripts, with frames only, and with neither. */
export function boardSnippets(attributes: WidgetAttributes): Snippet[] {
  const { origin } = location;
  const fragment = embedFragment(attributes);
  const link = origin + RECORD_LINK + fragment;
  const preview = <Widget attributes={attributes} />;
  return [
    { label: "share.widget", text: widgetSnippet(origin, attributes), preview },
    { label: "share.iframe", text: frameSnippet(origin + RECORD_FRAME + fragment, attributes), preview },
    { label: "share.wordPress", text: link, preview, warning: fitsWordPress(link) ? undefined : "share.tooLong" },
  ];
}

/** A picture's address takes this many arrows, and as many marked cells. */
const MOST_DRAWINGS = 16;

function drawingsQuery({ comment, marks = [] }: GameNode): string {
  const { arrows, cells } = parseComment(comment);
  const drawings = {
    arrows: arrows.map(({ color, from, to }) => color + formatCell(from) + formatCell(to)),
    cells: cells.map(({ color, cell }) => color + formatCell(cell)),
    glyph: marks
      .filter(isMoveMark)
      .slice(0, 1)
      .map((mark) => glyphOf(mark).replaceAll("!", "%21").replaceAll("?", "%3F")),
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
    ...boardSnippets(widgetAttributesOf(analysis)),
    { label: "share.image", text: picture, preview },
  ];
}
