import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAX_CHALLENGE_GAMES } from "../../game/limits.ts";
import { say } from "../data/language.ts";
import { findKey } from "../data/player.ts";
import { knownName } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { usePlayer } from "../ui/player.ts";
import { useStore } from "../ui/store.ts";
import { ClockAndColor, clockIn, colorIn, NameField, USUAL_CLOCK } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";
import { postChallenge } from "./actions.ts";
import { OwnList } from "./list.tsx";

export function PostChallenge(): JSX.Element {
  useEffect(() => void findKey(), []);
  const own = usePlayer().player?.challenges.filter(({ kind }) => !kind) ?? [];
  const action = useAction();
  const name = useStore(knownName) ?? "";
  const [isPublic, setPublic] = useState(false);
  function post(fields: FormData): Promise<void> {
    const terms = {
      clock: clockIn(fields),
      color: colorIn(fields),
      maxGames: Number(fields.get("maxGames")),
      public: isPublic,
    };
    return postChallenge(terms, String(fields.get("name")));
  }
  return (
    <>
      <h1>{say("lobby.post")}</h1>
      <p>{say("ownChallenge.what")}</p>
      <form class="card" onSubmit={action.submit(post)}>
        <NameField key={name} known={name} />
        <ClockAndColor usual={USUAL_CLOCK} />
        <Field label={say("ownChallenge.maxGames")}>
          <input name="maxGames" type="number" required min={1} max={MAX_CHALLENGE_GAMES} defaultValue="5" />
        </Field>
        <Check label={say("ownChallenge.makePublic")} checked={isPublic} onChange={setPublic} />
        <Button label={say("ownChallenge.make")} primary />
        <Alert text={action.error} />
        <PlayedBefore />
      </form>
      {own.length > 0 && (
        <>
          <h2>{say("lobby.mine")}</h2>
          <OwnList challenges={[...own].reverse()} />
        </>
      )}
    </>
  );
}
