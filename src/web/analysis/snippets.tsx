import { formatCell, formatMoves, formatPosition, type GameNode, lineFrom, parseComment } from "../../engine/index.ts";
import { frameSnippet, widgetSnippet } from "../../picture/embed.ts";
import { embedFragment, RECORD_FRAME, RECORD_LINK, type WidgetAttributes } from "../../picture/embed-address.ts";
import { boardImagePath } from "../../picture/url.ts";
import { BOARD } from "../../text/board.ts";
import { SHARE } from "../../text/panels.ts";
import { pathTo } from "../board/cursor.ts";
import { toFragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import type { Snippet } from "../ui/share.tsx";
import { Widget } from "../ui/widget.tsx";
import { addressOf, type Study, writeForWidget, writeStudy } from "./study.ts";

/** The whole record, open at the position shown. */
function attributesOf(study: Study): WidgetAttributes {
  const { orientation, record } = study;
  const { root, node } = study.cursor;
  const isDiagram = !formatMoves(root) && !record.result && Object.keys(record.tags).every((tag) => tag === "Position");
  if (isDiagram) return { position: formatPosition(root.position), orientation };
  // A blank line would end the element in Markdown.
  const moves = writeForWidget(study).trim().replace(/\n+/g, " ");
  if (lineFrom(root)[node.ply] !== node) return { moves, path: pathTo(node).join(" "), orientation };
  return { moves, ply: node.ply > 0 ? String(node.ply) : "", orientation };
}

/** One board, for each kind of blog: with scripts, with frames only, and with neither. */
export function boardSnippets(attributes: WidgetAttributes): Snippet[] {
  const { origin } = location;
  const fragment = embedFragment(attributes);
  const preview = <Widget attributes={attributes} />;
  return [
    { label: SHARE.widget, text: widgetSnippet(origin, attributes), preview },
    { label: SHARE.iframe, text: frameSnippet(origin + RECORD_FRAME + fragment, attributes), preview },
    { label: SHARE.wordPress, text: origin + RECORD_LINK + fragment, preview },
  ];
}

/** As many arrows, or marked cells, as a picture's address takes. */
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

export function snippetsOf(study: Study): Snippet[] {
  const { origin } = location;
  const { root, node } = study.cursor;
  const link = `${origin}/analysis${toFragment(addressOf(study))}`;
  const path = boardImagePath("png", formatPosition(root.position), pathTo(node), study.orientation);
  const picture = origin + path + drawingsQuery(node);
  const alt = say(BOARD.board);
  const preview = <img src={picture} alt={alt} />;
  return [
    { label: SHARE.link, text: link },
    { label: SHARE.record, text: writeStudy(study) },
    ...boardSnippets(attributesOf(study)),
    { label: SHARE.image, text: picture, preview },
  ];
}
