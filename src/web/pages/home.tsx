import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { parseStart } from "../../engine/index.ts";
import { describeError, hasCode } from "../data/errors.ts";
import { groupOf, myGames } from "../data/games.ts";
import { identity } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { passes } from "../data/passes.ts";
import { knownChallenges, knownTournaments } from "../data/read-games.ts";
import { DailyPuzzle } from "../home/daily-puzzle.tsx";
import { Demo } from "../home/demo.tsx";
import { MyGames, useListReading } from "../home/my-games.tsx";
import { OpenChallenges } from "../home/open-challenges.tsx";
import { NewGameButton } from "../new-game/button.tsx";
import { Alert } from "../ui/action.tsx";
import { fragment } from "../ui/address.ts";
import { Diagram } from "../ui/drawing.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";
import { PlayedBefore, WhoDialog } from "../who/played-before.tsx";

function problemOf(position: string): string {
  try {
    parseStart(position);
    return "";
  } catch (error) {
    return describeError(say, error);
  }
}

function Home(): JSX.Element {
  const reading = useListReading();
  const games = useStore(myGames);
  const hasPasses = useStore(passes).length > 0;
  const position = fragment().get("position") ?? undefined;
  const problem = position && problemOf(position);
  const custom = position && !problem;
  // A player whose list has never arrived may have games, so the pitch must not say that they are gone.
  const mayHaveGames = games.games.length > 0 || hasPasses || (!!games.key && games.readAt === undefined);
  const hasTournaments = !!useStore(knownTournaments)?.own.length;
  const isRefused = useStore(identity).status === "refused";
  const returning = (mayHaveGames || hasTournaments || isRefused) && !position;
  const invitations = useStore(knownChallenges)?.received?.length ?? 0;
  const waiting = games.games.filter((known) => groupOf(known) === "waiting").length + invitations;
  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ""}${say(returning ? "myGames.title" : "pages.home")} · Gounki`;
  }, [waiting, returning, say.lang]);
  return (
    <div class={returning ? "home returning" : "home"}>
      {returning && <MyGames reading={reading} />}
      {!returning && (
        <div class="pitch">
          <h1>{say("home.pitch")}</h1>
          <p>{say("home.what")}</p>
        </div>
      )}
      {!returning && (custom ? <Diagram position={position} /> : <Demo />)}
      <div key="side" class="side">
        <Alert text={problem} />
        <Alert text={!returning && hasCode(reading.error, "restoring") && describeError(say, reading.error)} />
        {custom && <p class="urgent">{say("home.fromPosition")}</p>}
        {!returning && (
          <div class="choices start">
            <NewGameButton look="primary" position={custom ? position : undefined} />
            {!position && (
              <a class="button" href="/learn">
                {say("home.learn")}
              </a>
            )}
          </div>
        )}
        <PlayedBefore />
        {!position && <DailyPuzzle />}
        <div class="quiet-links">
          <a href="/tournament">{say("tournament.run")}</a>
          <a href="/tournament#code">{say("event.joinByCode")}</a>
        </div>
        {!position && <OpenChallenges />}
      </div>
      <WhoDialog />
    </div>
  );
}

mount("home", Home);
