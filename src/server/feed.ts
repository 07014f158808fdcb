// A game's Atom feed.

import { html } from "hono/html";
import { formatPosition, moveNumber, positionAfter, replay } from "../engine/index.ts";
import { movesTo } from "../engine/record/tree.ts";
import { type Game, timeOfMove, votingIn } from "../game/view.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../picture/size.ts";
import { boardImagePath } from "../picture/url.ts";
import { nameOf, stateOf, titleOf } from "../text/game.ts";
import { describeMove } from "../text/move.ts";
import type { Say } from "../text/say.ts";
import { gameUrl } from "./links.ts";

const MOVES_IN_FEED = 20;

const isoTime = (time: number | string): string => new Date(time).toISOString();

function entriesOf(say: Say, game: Game, origin: string): string[] {
  const url = gameUrl(origin, game.id);
  const skipped = Math.max(game.ply - MOVES_IN_FEED, 0);
  const first = formatPosition(positionAfter(game.start, game.moves.slice(0, skipped)));
  const entries = movesTo(replay(first, game.moves.slice(skipped)).at(-1)!).map(
    ({ parent, position, text, ...node }) => {
      const ply = skipped + node.ply;
      const name = nameOf(say, game, parent.position.turn);
      const picture =
        origin + boardImagePath("png", formatPosition(parent.position), [text], game.crowd?.color ?? "white");
      const next = ply < game.ply ? "" : votingIn(game) ? say("crowd.voteNow") : `${stateOf(say, game)}.`;
      const words = describeMove(say, name, parent.position, text);
      const content = html`<p>${words} ${next}</p><p><a href="${url}"><img src="${picture}" alt="${say("board.board")}" width="${PICTURE_WIDTH}" height="${PICTURE_HEIGHT}"></a></p>`;
      // After a takeback, another move at the same ply is another entry.
      return html`<entry>
<id>${url}#${ply}-${encodeURIComponent(text)}</id>
<title>${moveNumber({ ply, position })} ${text} · ${name}</title>
<updated>${isoTime(timeOfMove(game, ply) ?? game.createdAt)}</updated>
<link href="${url}"/>
<link rel="enclosure" type="image/png" href="${picture}"/>
<content type="html">${String(content)}</content>
</entry>`;
    },
  );
  return entries.map(String).reverse();
}

/** A game that no move has ended gets an entry that says how it did end. */
function endingOf(say: Say, game: Game, url: string): string[] {
  if (!game.result || !["resignation", "timeout", "agreement", "aborted"].includes(game.result.reason)) return [];
  const entry = html`<entry>
<id>${url}#end</id>
<title>${stateOf(say, game)}</title>
<updated>${game.finishedAt}</updated>
<link href="${url}"/>
</entry>`;
  return [String(entry)];
}

export function feedOf(say: Say, game: Game, origin: string): string {
  const url = gameUrl(origin, game.id);
  const head = html`<id>${url}</id>
<title>${titleOf(say, game)}</title>
<subtitle>${stateOf(say, game)}</subtitle>
<updated>${isoTime(game.finishedAt ?? timeOfMove(game, game.ply) ?? game.createdAt)}</updated>
<author><name>Gounki</name></author>
<link href="${url}"/>
<link rel="self" href="${url}.atom"/>`;
  const feed = `<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${say.lang}">
${[head, ...endingOf(say, game, url), ...entriesOf(say, game, origin)].join("\n")}
</feed>
`;
  // A name may have these two, but XML may not.
  return feed.replace(/[\ufffe\uffff]/g, "");
}
