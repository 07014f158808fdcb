/** Texts of about `size` characters that would make a careless reader backtrack or copy. */
export function awkwardRecords(size: number): Record<string, string> {
  const many = (part: string): string => part.repeat(Math.floor(size / part.length));
  const spaces = many(" ");
  return {
    "spaces after a cell": `b2${spaces}`,
    "spaces after a dash": `b2-${spaces}z`,
    "spaces inside a later move": `b2-b3 a7${spaces}z`,
    "spaces after a move": `b2-b3${spaces}z`,
    "spaces after a number": `1${spaces}`,
    "spaces in a tag": `[a${spaces}`,
    "spaces after a tag's value": `[a "x"${spaces}`,
    "a long tag name": `[${many("a")}`,
    "open brackets": many("[a "),
    "open brackets on lines": many("[a \n"),
    "open brackets after a move": `b2-b3 ${many("[a ")}`,
    "a long title": `${many("ab1 ")}\n[Event "x"]`,
    "many titles": `${many("title\n")}b2-b3`,
    comments: `b2-b3 ${many("{a}")}`,
    "opening comments": `${many("{a}")} b2-b3`,
    "open braces": many("{"),
    variations: `b2-b3 ${many("(d2-d3)")}`,
    tags: Array.from({ length: size / 14 }, (_, index) => `[a${index} "x"]\n`).join(""),
    marks: `b2-b3 ${many("$1")}`,
    numbers: `${many("1. ")}b2-b3`,
    commas: `b2${many(",")}`,
    dashes: `b2${many("- ")}`,
  };
}
