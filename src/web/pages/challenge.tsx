// /c/:id shows a challenge, and /challenge posts one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { OwnChallenge } from "../challenge/own.tsx";
import { PostChallenge } from "../challenge/post.tsx";
import { Elsewhere, TakeChallenge } from "../challenge/take.tsx";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { findKey } from "../data/player.ts";
import { LinkToReport } from "../ui/contact.tsx";
import { useLoading } from "../ui/loading.tsx";
import { mount } from "../ui/mount.tsx";
import { WhoDialog } from "../who/played-before.tsx";

const askedId = /^\/c\/([^/]+)/.exec(location.pathname)?.[1];

function OneChallenge({ id }: { id: string }): JSX.Element {
  const read = async (): Promise<Challenge> =>
    api("GET /api/challenges/{id}", { params: { id }, token: await findKey() });
  const { value, failure } = useLoading(read);
  const [fresh, setFresh] = useState<Challenge>();
  const challenge = fresh ?? value;
  if (challenge?.own) return <OwnChallenge challenge={challenge} reread={() => read().then(setFresh)} />;
  if (challenge) {
    return (
      <>
        <TakeChallenge challenge={challenge} />
        <LinkToReport />
      </>
    );
  }
  if (!failure) return <p>{say("site.loading")}</p>;
  return (
    <>
      {failure}
      <Elsewhere />
    </>
  );
}

const ChallengePage = (): JSX.Element => (
  <div class="column">
    {askedId ? <OneChallenge id={askedId} /> : <PostChallenge />}
    <WhoDialog />
  </div>
);

mount("challenge", ChallengePage);
