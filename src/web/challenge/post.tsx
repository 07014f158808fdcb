import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Challenge } from "../../api/index.ts";
import { MAX_CHALLENGE_GAMES } from "../../game/limits.ts";
import { LOBBY, OWN_CHALLENGE } from "../../text/lobby.ts";
import { say } from "../client/language.ts";
import { CLOCKS, colorIn, TermFields } from "../home/term-fields.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Field } from "../ui/controls.tsx";
import { knownName, postChallenge, USUAL_CLOCK } from "./actions.ts";
import { OwnList } from "./own-list.tsx";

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
      <h1>{say(LOBBY.post)}</h1>
      <p>{say(OWN_CHALLENGE.what)}</p>
      <form class="card" onSubmit={action.submit(post)}>
        <TermFields knownName={knownName()} clocks={CLOCKS} usual={USUAL_CLOCK} />
        <Field label={OWN_CHALLENGE.maxGames}>
          <input name="maxGames" type="number" required min={1} max={MAX_CHALLENGE_GAMES} defaultValue="5" />
        </Field>
        <Check label={OWN_CHALLENGE.makePublic} checked={isPublic} onChange={setPublic} />
        <Button label={LOBBY.post} primary />
        <Alert text={action.error} />
      </form>
      {own.length > 0 && (
        <>
          <h2>{say(LOBBY.mine)}</h2>
          <OwnList challenges={[...own].reverse()} />
        </>
      )}
    </>
  );
}
