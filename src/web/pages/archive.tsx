import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ArchivePage } from "../../api/index.ts";
import { titleOf } from "../../text/game.ts";
import { ARCHIVE } from "../../text/home.ts";
import { describeResult } from "../../text/sides.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { api } from "../client/api.ts";
import { lang, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { mount } from "../ui/mount.tsx";

function Archive(): JSX.Element {
  const action = useAction();
  const [page, setPage] = useState<ArchivePage>();
  const query = Object.fromEntries(new URLSearchParams(location.search));
  useEffect(() => void action.run(async () => setPage(await api("GET /api/archive", { query }))), []);
  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.archive)}</h1>
      <Alert text={action.error} />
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
