// What a visitor or an entrant can do: enter, reach their games, rest and leave.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Entrant, Tournament } from "../../api/index.ts";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { describePoints, entrantName } from "../../text/tournament.ts";
import { pairsAt, takesEntries } from "../../tournament/rolling.ts";
import { hasScores } from "../board/standings.ts";
import { api } from "../data/api.ts";
import { groupOf, myGames, pathToSeat } from "../data/games.ts";
import { identity, isNotified } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { playerNamed } from "../data/name.ts";
import { knownName, wasNameAsked } from "../data/preferences.ts";
import { readGamesInProgress } from "../data/read-games.ts";
import { serverNow } from "../data/server-time.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment } from "../ui/address.ts";
import { askFirst } from "../ui/ask.tsx";
import { Button, Field } from "../ui/controls.tsx";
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

interface Props {
  session: TournamentSession;
  entrant: Entrant;
}

/** Makes a request about one entrant. */
const about =
  ({ session, entrant }: Props) =>
  (send: (request: { params: { id: string; entrant: string }; token: string }) => Promise<Tournament>): Promise<void> =>
    session.change(({ params, ...asPlayer }) => send({ ...asPlayer, params: { ...params, entrant: entrant.id } }));

const gamesOf = ({ groups }: Tournament, { id }: Entrant): Tournament["groups"][number]["games"] =>
  groups.flatMap(({ games }) => games).filter(({ white, black }) => white === id || black === id);

/** What leaving or removing someone would cost, as things stand on this page. */
function describeCost(tournament: Tournament, entrant: Entrant, isMe: boolean): string {
  const games = gamesOf(tournament, entrant);
  const count = games.filter(({ result }) => !result).length;
  const facts = { name: entrantName(say, entrant), count };
  const inGroups = 2 * count > games.length ? "early" : "late";
  const stage = tournament.status === "open" ? "open" : tournament.format === "rolling" ? "rolling" : inGroups;
  return say(isMe ? `leaving.${stage}` : `removing.${stage}`, facts);
}

/** It asks first, and is shown only while there is something to leave. */
export function Remove(props: Props): JSX.Element | null {
  const action = useAction();
  const { session, entrant } = props;
  const { status, edition, format, you } = session.tournament;
  const isMe = entrant.id === you?.entrant;
  const label = say(isMe ? "tournament.leave" : "tournament.remove");
  async function remove(): Promise<void> {
    if (!(await askFirst(describeCost(session.tournament, entrant, isMe), label))) return;
    // If it has started meanwhile, the cost is another, and must be asked about again.
    const query = { edition, ifOpen: status === "open" ? ("true" as const) : undefined };
    await about(props)((request) => api("DELETE /api/tournaments/{id}/entrants/{entrant}", { ...request, query }));
  }
  const isPlaying = gamesOf(session.tournament, entrant).some(({ result }) => !result);
  const hasPart = status === "open" || (status === "playing" && (format === "rolling" || isPlaying));
  if (!hasPart || (isMe ? entrant.left : entrant.removed)) return null;
  return (
    <>
      <Button label={label} plain onClick={() => action.run(remove)} />
      <Alert text={action.error} />
    </>
  );
}

export function Rest(props: Props): JSX.Element | null {
  const action = useAction();
  const { session, entrant } = props;
  const { tournament } = session;
  if (tournament.format !== "rolling" || entrant.left || !takesEntries(tournament, serverNow())) return null;
  const isMe = entrant.id === tournament.you?.entrant;
  const route = `${entrant.resting ? "DELETE" : "PUT"} /api/tournaments/{id}/entrants/{entrant}/rest` as const;
  return (
    <>
      <Button
        label={say(entrant.resting ? "event.playOn" : "event.rest")}
        primary={isMe && entrant.resting}
        plain={!isMe || !entrant.resting}
        onClick={() => action.run(() => about(props)((request) => api(route, request)))}
      />
      <Alert text={action.error} />
    </>
  );
}

function BetterName(props: Props): JSX.Element {
  const action = useAction();
  const rename = (fields: FormData): Promise<void> =>
    about(props)((request) =>
      api("PATCH /api/tournaments/{id}/entrants/{entrant}", { ...request, body: { name: String(fields.get("name")) } }),
    );
  return (
    <form class="stack" onSubmit={action.submit(rename)}>
      <Field label={say("tournament.sharedName", { name: props.entrant.name })}>
        <input name="name" required maxLength={MAX_NAME_LENGTH} autocomplete="nickname" />
      </Field>
      <Button label={say("menu.rename")} />
      <Alert text={action.error} />
    </form>
  );
}

function describePlace({ groups }: Tournament, { id }: Entrant): string | false {
  const group = groups.find(({ standings }) => standings.some(({ entrant }) => entrant === id));
  const own = group?.standings.find(({ entrant }) => entrant === id);
  return (
    !!own &&
    hasScores(group!) &&
    say("standing.place", { place: own.place, of: group!.standings.length, points: describePoints(own.points) })
  );
}

/** What waits for an entrant whose move it is in none of their games. */
function describeWait(tournament: Tournament, entrant: Entrant): string | false {
  const { status, quick, you } = tournament;
  if (status === "open")
    return say(quick ? "standing.stay" : "tournament.entered", { name: entrantName(say, entrant) });
  if (entrant.left) return !entrant.removed && say("standing.left");
  if (status !== "playing") return false;
  const count = gamesOf(tournament, entrant).filter(({ result }) => !result).length;
  const isPaired = pairsAt(tournament, serverNow());
  if (isPaired && entrant.resting) return say(`rests.${you?.restsBecause ?? "asked"}`);
  if (count > 0) return say("standing.playing", { count });
  return say(!isPaired ? "standing.done" : quick ? "standing.pairing" : "standing.pairingSlow");
}

/** The reader's own games in this edition in which it is their move. */
function useWaitingGames({ id, edition, status, quick, groups }: Tournament): KnownGame[] {
  const games = groups.flatMap((group) => group.games).length;
  useEffect(
    () => void (status === "playing" && !quick && readGamesInProgress().catch(() => undefined)),
    [status, games],
  );
  return useStore(myGames).games.filter(
    (known) =>
      known.game.tournament?.id === id && known.game.tournament.edition === edition && groupOf(known) === "waiting",
  );
}

/** Where the reader stands, and what waits for them. */
export function Entered(props: Props): JSX.Element | null {
  const { session, entrant } = props;
  const { tournament } = session;
  const { status, quick, you } = tournament;
  const isTold = isNotified(useStore(identity));
  const waiting = useWaitingGames(tournament);
  const isOn = !entrant.left && (status === "open" || status === "playing");
  const isSaid = waiting.length === 0 || entrant.resting;
  const line = [!entrant.removed && describePlace(tournament, entrant), isSaid && describeWait(tournament, entrant)]
    .filter(Boolean)
    .join(" ");
  if (!line && !isOn) return null;
  return (
    <div class="card">
      {line && <p role="status">{line}</p>}
      {waiting[0] && (
        <a class="button primary" href={pathToSeat({ id: waiting[0].game.id, color: waiting[0].color })}>
          {say("standing.yourMove", { count: waiting.length })}
        </a>
      )}
      {isOn && you?.hasSharedName && <BetterName {...props} />}
      {isOn && !isTold && !quick && (
        <a class="button" href="/me">
          {say("gamePage.tellMe")}
        </a>
      )}
      <div class="choices">
        <Rest {...props} />
        <Remove {...props} />
      </div>
    </div>
  );
}
