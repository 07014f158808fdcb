import type { JSX } from "preact";
import { type Color, replay } from "../../../engine/index.ts";
import { embedHeight, iframeSnippet, pictureSnippet, widgetSnippet } from "../../../picture/embed.ts";
import type { WidgetAttributes } from "../../../picture/embed-address.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../../picture/size.ts";
import { download } from "../../board/dom.ts";
import { readRecordOf } from "../../data/game-record.ts";
import { say } from "../../data/language.ts";
import type { Session } from "../../data/session.ts";
import { type Snippet, Snippets } from "../../share/snippets.tsx";
import { Widget } from "../../ui/widget.tsx";

const PREVIEW_WIDTH = 280;

export function Share({ session: { game, seat }, orientation }: { session: Session; orientation: Color }): JSX.Element {
  const { origin } = location;
  const { id } = game;
  const page = `${origin}/g/${id}`;
  const alt = say("board.board");
  const picture = (
    <img src={`/g/${id}.png?v=${game.version}`} alt={alt} width={PICTURE_WIDTH} height={PICTURE_HEIGHT} />
  );
  const frame = <iframe src={`/embed/${id}`} title={alt} width={PREVIEW_WIDTH} height={embedHeight(PREVIEW_WIDTH)} />;
  const board = (attributes: WidgetAttributes): Omit<Snippet, "label"> => ({
    text: widgetSnippet(origin, attributes),
    preview: <Widget attributes={attributes} />,
  });
  /** The public record has a muted opponent's present name. */
  async function keepMutedName(event: Event): Promise<void> {
    if (!seat?.opponentMuted) return;
    event.preventDefault();
    download(`gounki-${id}.pgn`, await readRecordOf(game));
  }
  return (
    <>
      <Snippets
        gif={{ node: replay(game.start, game.moves)[0], orientation }}
        snippets={[
          { label: "share.link", text: page, preview: picture },
          { label: "share.widget", ...board({ game: id }) },
          { label: "share.explore", ...board({ game: id, mode: "explore" }) },
          { label: "share.iframe", text: iframeSnippet(origin, id), preview: frame },
          { label: "share.image", text: pictureSnippet(page, alt), preview: picture },
          { label: "share.feed", text: `${page}.atom` },
          { label: "share.markdown", text: `[![${alt}](${page}.png)](${page})`, preview: picture },
        ]}
      />
      <a class="button" href={`/api/games/${id}/record`} download onClick={keepMutedName}>
        {say("site.download")}
      </a>
    </>
  );
}
