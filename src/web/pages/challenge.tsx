// /c/:id shows a challenge, and /challenge posts one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PlayerView } from "../../api/index.ts";
import { OwnChallenge } from "../challenge/own.tsx";
import { PostChallenge } from "../challenge/post.tsx";
import { Elsewhere, TakeChallenge } from "../challenge/take.tsx";
import { api } from "../data/api.ts";
import { identity, keyOf } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { restoreKey } from "../data/player.ts";
import { useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";
import { usePlayer } from "../ui/player.ts";
import { useStore } from "../ui/store.ts";

const askedId = /^\/c\/([^/]+)/.exec(location.pathname)?.[1];

const Waiting = (): JSX.Element => <p>{say("site.loading")}</p>;

function Theirs({ id }: { id: string }): JSX.Element {
  const { value, failure } = useLoading(() => api("GET /api/challenges/{id}", { params: { id } }));
  if (value) {
    return (
      <>
        <TakeChallenge challenge={value} />
        <small>
          <a href="/privacy">{say("moderation.report")}</a>
        </small>
      </>
    );
  }
  if (!failure) return <Waiting />;
  return (
    <>
      {failure}
      <Elsewhere />
    </>
  );
}

function Content({ player }: { player?: PlayerView }): JSX.Element {
  const own = player?.challenges ?? [];
  if (!askedId) return <PostChallenge own={own} />;
  const challenge = own.find(({ id }) => id === askedId);
  return player && challenge ? <OwnChallenge challenge={challenge} player={player} /> : <Theirs id={askedId} />;
}

/** If the player cannot be read, the server still knows whose challenge it is. */
function AsPlayer(): JSX.Element {
  const { player, reading } = usePlayer();
  const hasKey = !!keyOf(useStore(identity));
  return player || reading.error || !hasKey ? <Content player={player} /> : <Waiting />;
}

function ChallengePage(): JSX.Element {
  // A player that this page makes must not redraw it, since their click is still at work.
  const [cameWithKey, setCameWithKey] = useState<boolean>();
  useEffect(() => void restoreKey().then((key) => setCameWithKey(!!key)), []);
  return <div class="column">{cameWithKey === undefined ? <Waiting /> : cameWithKey ? <AsPlayer /> : <Content />}</div>;
}

mount("challenge", ChallengePage);
