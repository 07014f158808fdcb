import { glyphOf, isMoveMark, parseComment } from "../../engine/record/annotations.ts";
import type { Notes } from "./move-list.ts";

/** How a move list shows an annotated record. It stands apart, so that the game page does not load it. */
export const NOTES: Notes = {
  words: (comment) => parseComment(comment).text,
  glyphs: (marks) =>
    [marks.filter(isMoveMark), marks.filter((mark) => !isMoveMark(mark))]
      .map((kind) => kind.map(glyphOf).join(" "))
      .join(" ")
      .trimEnd(),
};
