import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { MAX_CHALLENGE_GAMES } from "../../game/limits.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { CLOCKS, colorIn, TermFields } from "../ui/term-fields.tsx";
import { currentName, postChallenge, USUAL_CLOCK } from "./actions.ts";
import { OwnList } from "./list.tsx";

export function PostChallenge({ own }: { own: Challenge[] }): JSX.Element {
  const action = useAction();
  const [isPublic, setPublic] = useState(false);
  function post(fields: FormData): Promise<void> {
    const clock = CLOCKS[Number(fields.get("clock"))]!;
    const terms = { clock, color: colorIn(fields), maxGames: Number(fields.get("maxGames")), public: isPublic };
    return postChallenge(terms, String(fields.get("name")));
  }
  return (
    <>
      <h1>{say("lobby.post")}</h1>
      <p>{say("ownChallenge.what")}</p>
      <form class="card" onSubmit={action.submit(post)}>
        <TermFields name={currentName()} clocks={CLOCKS} usual={USUAL_CLOCK} />
        <Field label={say("ownChallenge.maxGames")}>
          <input name="maxGames" type="number" required min={1} max={MAX_CHALLENGE_GAMES} defaultValue="5" />
        </Field>
        <Check label={say("ownChallenge.makePublic")} checked={isPublic} onChange={setPublic} />
        <Button label={say("lobby.post")} primary />
        <Alert text={action.error} />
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
