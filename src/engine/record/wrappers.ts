/** Forum, HTML and Markdown markup, in folded text. It captures what closes a block, after which prose may follow. */
export const MARKUP =
  /([[<]\/(?:pgn|gounki|code|pre|quote|spoiler)[\]>]|```\w*|^-- $)|[[<]\/?(?:pgn|gounki|code|pre|quote|spoiler|color|size|font|center|br|[biup])(?:(?:=| \w+=)[^\n[\]<>]{0,200}| ?\/)?[\]>]/my;

/** Takes a mail's `>` off each line, and marks where the quotation ends. A comment's own `>` stays. */
export const unquote = (text: string): string =>
  text.replace(/^[ \t]*>[ \t>]*(.*)(?=(\n[ \t]*>)?)|\{[^}]*/gm, (whole, line?: string, more?: string) => {
    if (line === undefined) return whole;
    // Within a comment or a tag, a line without `>` is one that the mailer wrapped.
    return more || /[{;%][^{;%}]*$/.test(line) ? line : `${line}[/quote]`;
  });
