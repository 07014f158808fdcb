import type { JSX } from "preact";
import { titleOf } from "../../text/game.ts";
import { ARCHIVE } from "../../text/home.ts";
import { describeResult } from "../../text/sides.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { api } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { explain } from "../ui/explain.ts";
import { useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";

function Archive(): JSX.Element {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const { value: page, failure } = useLoading(() => api("GET /api/archive", { query }), explain);
  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.archive)}</h1>
      {!page && (failure ?? <p>{say(SITE.loading)}</p>)}
      {page?.games.length === 0 && <p>{say(ARCHIVE.empty)}</p>}
      <ul class="list">
        {page?.games.map((game) => (
          <li key={game.id}>
            <a href={`/g/${game.id}`}>
              <b>{titleOf(say, game)}</b>
              <span>
                {describeResult(say, game.result!)} · {say(ARCHIVE.length, { count: Math.ceil(game.ply / 2) })} ·{" "}
                {new Date(game.finishedAt!).toLocaleDateString(lang, { dateStyle: "medium" })}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <div class="choices">
        {page?.next && (
          <a class="button" href={`/archive?cursor=${page.next}`}>
            {say(ARCHIVE.more)}
          </a>
        )}
        {!!page?.games.length && (
          <a class="button" href={`/api/archive/export${location.search}`} download>
            {say(ARCHIVE.export)}
          </a>
        )}
      </div>
    </div>
  );
}

mount("archive", Archive);
