import type { JSX } from "preact";
import { describeResult, titleOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { localDate, say } from "../data/language.ts";
import { useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";
import { SmallBoard } from "../ui/small-board.tsx";

function Archive(): JSX.Element {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const { value: page, failure } = useLoading(() => api("GET /api/archive", { query }));
  return (
    <div class="column">
      <h1>{say("pages.archive")}</h1>
      {!page && (failure ?? <p>{say("site.loading")}</p>)}
      {page?.games.length === 0 && <p>{say("archive.empty")}</p>}
      <ul class="rows">
        {page?.games.map((game) => (
          <li key={game.id}>
            <a href={`/g/${game.id}`}>
              <SmallBoard position={game.position} lastMove={game.lastMove} orientation="white" />
              <span class="lines">
                <b class="name">{titleOf(say, game)}</b>
                <small>{describeResult(say, game.result!)}</small>
                <small>
                  {localDate(game.finishedAt!)} · {say("archive.length", { count: Math.ceil(game.ply / 2) })}
                </small>
              </span>
            </a>
          </li>
        ))}
      </ul>
      <div class="choices">
        {page?.next && (
          <a class="button" href={`/archive?cursor=${page.next}`}>
            {say("archive.more")}
          </a>
        )}
        {!!page?.games.length && (
          <a class="button" href={`/api/archive/export${location.search}`} download>
            {say("archive.export")}
          </a>
        )}
      </div>
    </div>
  );
}

mount("archive", Archive);
