// What a visitor or an entrant can do: enter, reach their games, and leave.

import type { JSX } from "preact";
import type { Entrant } from "../../api/index.ts";
import { entrantName } from "../../text/tournament.ts";
import { api } from "../data/api.ts";
import { identity, isNotified } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { playerNamed } from "../data/name.ts";
import { knownName, wasNameAsked } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment } from "../ui/address.ts";
import { askFirst } from "../ui/ask.tsx";
import { Button } from "../ui/controls.tsx";
import { useStore } from "../ui/store.ts";
import { NameField } from "../ui/term-fields.tsx";
import { PlayedBefore } from "../who/played-before.tsx";
import type { TournamentSession } from "./session.ts";

export function Enter({ session }: { session: TournamentSession }): JSX.Element {
  const action = useAction();
  const { id } = session.tournament;
  const known = useStore(knownName) ?? "";
  async function enter(fields: FormData): Promise<void> {
    const name = String(fields.get("name"));
    // A class may want its real names here, so a name that the player has already is left as it is.
    await playerNamed(known || name);
    wasNameAsked.save(true);
    await session.change(
      async (asPlayer) =>
        (await api("POST /api/tournaments/{id}/entrants", { ...asPlayer, body: { name } })).tournament,
    );
  }
  return (
    <form class="card" onSubmit={action.submit(enter)}>
      <NameField known={known} isRequired />
      <small>{say("tournament.whatIsPublic")}</small>
      <Button label={say("tournament.enter")} primary />
      <Alert text={action.error} />
      <div class="quiet-links">
        <a href={`/learn${toFragment({ tournament: id })}`}>{say("join.learn")}</a>
        <PlayedBefore />
      </div>
    </form>
  );
}

/** Asks first, and says how many games it loses. It is shown only while there is something to leave. */
export function Remove({ session, entrant }: { session: TournamentSession; entrant: Entrant }): JSX.Element | null {
  const action = useAction();
  const { status, edition, groups, you } = session.tournament;
  const count = groups
    .flatMap(({ games }) => games)
    .filter(({ white, black, result }) => !result && [white, black].includes(entrant.id)).length;
  const isMe = entrant.id === you?.entrant;
  const name = entrantName(say, entrant);
  async function remove(): Promise<void> {
    const cost = count > 0 && say(isMe ? "tournament.leaveSure" : "tournament.removeSure", { name, count });
    if (cost && !(await askFirst(cost, say(isMe ? "tournament.leave" : "tournament.remove")))) return;
    await session.change(({ params, ...asPlayer }) =>
      api("DELETE /api/tournaments/{id}/entrants/{entrant}", {
        ...asPlayer,
        params: { ...params, entrant: entrant.id },
        query: { edition },
      }),
    );
  }
  if (status !== "open" && count === 0) return null;
  return (
    <>
      <Button label={say(isMe ? "tournament.leave" : "tournament.remove")} plain onClick={() => action.run(remove)} />
      <Alert text={action.error} />
    </>
  );
}

export function Entered({ session, entrant }: { session: TournamentSession; entrant: Entrant }): JSX.Element | null {
  const { status } = session.tournament;
  const isTold = isNotified(useStore(identity));
  if (entrant.left || (status !== "open" && status !== "playing")) return null;
  return (
    <div class="card">
      {status === "open" ? (
        <p role="status">{say("tournament.entered", { name: entrantName(say, entrant) })}</p>
      ) : (
        <a class="button primary" href="/">
          {say("tournament.toGames")}
        </a>
      )}
      {!isTold && (
        <a class="button" href="/me">
          {say("gamePage.tellMe")}
        </a>
      )}
      <Remove session={session} entrant={entrant} />
    </div>
  );
}
