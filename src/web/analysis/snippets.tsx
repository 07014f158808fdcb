import { formatMoves, formatPosition, lineFrom } from "../../engine/index.ts";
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

export function snippetsOf(study: Study): Snippet[] {
  const { origin } = location;
  const { root, node } = study.cursor;
  const link = `${origin}/analysis${toFragment(addressOf(study))}`;
  const picture = origin + boardImagePath("png", formatPosition(root.position), pathTo(node), study.orientation);
  const alt = say(BOARD.board);
  const preview = <img src={picture} alt={alt} />;
  return [
    { label: SHARE.link, text: link },
    { label: SHARE.record, text: writeStudy(study) },
    ...boardSnippets(attributesOf(study)),
    { label: SHARE.image, text: picture, preview },
  ];
}
