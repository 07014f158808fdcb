import type { JSX } from "preact";
import { replay } from "../../engine/index.ts";
import { embedHeight, iframeSnippet, pictureSnippet, widgetSnippet } from "../../picture/embed.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";
import { BOARD } from "../../text/board.ts";
import { SHARE } from "../../text/panels.ts";
import { say } from "../client/language.ts";
import { Snippets } from "../ui/share.tsx";
import { Widget } from "../ui/widget.tsx";
import type { Session } from "./session.ts";

const PREVIEW_WIDTH = 280;

export function Share({ session: { game, me } }: { session: Session }): JSX.Element {
  const { origin } = location;
  const { id } = game;
  const page = `${origin}/g/${id}`;
  const alt = say(BOARD.board);
  const picture = (
    <img src={`/g/${id}.png?v=${game.version}`} alt={alt} width={PICTURE_WIDTH} height={PICTURE_HEIGHT} />
  );
  const frame = <iframe src={`/embed/${id}`} title={alt} width={PREVIEW_WIDTH} height={embedHeight(PREVIEW_WIDTH)} />;
  return (
    <Snippets
      film={{ node: replay(game.start, game.moves)[0], orientation: me?.color ?? "white" }}
      snippets={[
        { label: SHARE.link, text: page, preview: picture },
        {
          label: SHARE.widget,
          text: widgetSnippet(origin, { game: id }),
          preview: <Widget attributes={{ game: id }} />,
        },
        { label: SHARE.iframe, text: iframeSnippet(origin, id), preview: frame },
        { label: SHARE.image, text: pictureSnippet(page, alt), preview: picture },
        { label: SHARE.markdown, text: `[![${alt}](${page}.png)](${page})`, preview: picture },
      ]}
    />
  );
}
