import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { parseStart } from "../../engine/index.ts";
import { describeError } from "../data/errors.ts";
import { myGames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { knownChallenges, knownTournaments } from "../data/read-games.ts";
import { BringGames } from "../home/bring-games.tsx";
import { MyGames, useListReading } from "../home/my-games.tsx";
import { NewGame } from "../home/new-game.tsx";
import { OpenChallenges } from "../home/open-challenges.tsx";
import { Alert } from "../ui/action.tsx";
import { fragment } from "../ui/address.ts";
import { Diagram } from "../ui/drawing.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";

const SHOWCASE = {
  position: "r1s1rs1s/1(rs)r2rs1/2s1(rrs)2r/8/3R4/1S(RRS)2(SS)2/R3SR1S/SR3R1R w",
  move: "c3*b4,a5,a6",
};

function problemOf(position: string): string {
  try {
    parseStart(position);
    return "";
  } catch (error) {
    return describeError(say, error);
  }
}

const Pitch = (): JSX.Element => (
  <>
    <h1>Gounki</h1>
    <p>
      {say("home.race")}
      <br />
      {say("home.pieces")}
      <br />
      {say("home.link")}
    </p>
  </>
);

function Home(): JSX.Element {
  const reading = useListReading();
  const games = useStore(myGames);
  const side = useRef<HTMLDivElement>(null);
  const position = fragment().get("position") ?? undefined;
  const problem = position && problemOf(position);
  const custom = position && !problem;
  // A player whose list has never arrived may have games, so the pitch must not say that they are gone.
  const mayHaveGames = games.entries.length > 0 || (!!games.key && games.readAt === undefined);
  const hasTournaments = !!useStore(knownTournaments)?.own.length;
  const returning = (mayHaveGames || hasTournaments) && !position;
  const invitations = useStore(knownChallenges)?.received?.length ?? 0;
  const waiting = games.entries.filter(({ group }) => group === "waiting").length + invitations;
  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ""}${say(returning ? "myGames.title" : "pages.home")} · Gounki`;
  }, [waiting, returning, say.lang]);
  return (
    <div class={returning ? "home returning" : "home"}>
      {returning && <MyGames reading={reading} onNewGame={() => side.current!.querySelector("button")!.focus()} />}
      <div key="side" ref={side} class="side">
        {!returning && <Pitch />}
        <Alert text={problem} />
        {custom && <p class="urgent">{say("home.fromPosition")}</p>}
        <NewGame position={position} />
        <div class="choices wrap">
          <a class="button" href="/play">
            {say("pages.play")}
          </a>
          <a class="button" href="/two">
            {say("pages.two")}
          </a>
          <a class="button" href="/learn">
            {say("home.learn")}
          </a>
        </div>
        {!position && <OpenChallenges loading={reading.loading} />}
        {!games.key && <a href="/me">{say("home.recover")}</a>}
        <BringGames onLoaded={() => reading.run()} />
      </div>
      {!returning && (custom ? <Diagram position={position} /> : <Diagram {...SHOWCASE} />)}
    </div>
  );
}

mount("home", Home);
