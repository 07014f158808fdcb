// /c/:id shows a challenge, and /challenge posts one.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MANNERS } from "../../text/manners.ts";
import { SITE } from "../../text/site.ts";
import { OwnChallenge } from "../challenge/own.tsx";
import { PostChallenge } from "../challenge/post.tsx";
import { Elsewhere, TakeChallenge } from "../challenge/take.tsx";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { followPlayer, playerKey, restoreKey } from "../client/player.ts";
import { type Me, useMe } from "../player/me.ts";
import { useLoading } from "../ui/loading.tsx";
import { messageOf } from "../ui/message.ts";
import { mount } from "../ui/mount.tsx";

const askedId = /^\/c\/([^/]+)/.exec(location.pathname)?.[1];

const Waiting = (): JSX.Element => <p>{say(SITE.loading)}</p>;

function Theirs({ id }: { id: string }): JSX.Element {
  const { value, failure } = useLoading(() => api("GET /api/challenges/{id}", { params: { id } }), messageOf);
  if (value) {
    return (
      <>
        <TakeChallenge challenge={value} />
        <small>
          <a href="/privacy">{say(MANNERS.report)}</a>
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

function Content({ me }: { me?: Me }): JSX.Element {
  const own = me?.player.challenges ?? [];
  if (!askedId) return <PostChallenge own={own} />;
  const challenge = own.find(({ id }) => id === askedId);
  return me && challenge ? <OwnChallenge challenge={challenge} me={me} /> : <Theirs id={askedId} />;
}

/** If the player cannot be read, the server still knows whose challenge it is. */
function AsPlayer({ playerKey }: { playerKey: string }): JSX.Element {
  const { me, reading } = useMe(playerKey);
  return me || reading.error ? <Content me={me} /> : <Waiting />;
}

function ChallengePage(): JSX.Element {
  // A player that this page makes must not redraw it, since their click is still at work.
  const [held, setHeld] = useState<{ key?: string }>();
  useEffect(() => {
    void restoreKey().then((key) => setHeld({ key }));
    return followPlayer(() => playerKey() || setHeld({}));
  }, []);
  return <div class="column">{held?.key ? <AsPlayer playerKey={held.key} /> : held ? <Content /> : <Waiting />}</div>;
}

mount("challenge", ChallengePage);
