import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { parseStart } from "../../engine/index.ts";
import { HOME, MY_GAMES } from "../../text/home.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { fragment } from "../client/address.ts";
import { lang, say } from "../client/language.ts";
import { BringGames } from "../home/bring-games.tsx";
import { MyGames } from "../home/my-games.tsx";
import { NewGame } from "../home/new-game.tsx";
import { OpenChallenges } from "../home/open-challenges.tsx";
import { useMyGames } from "../home/use-my-games.ts";
import { Alert } from "../ui/action.tsx";
import { Diagram } from "../ui/diagram.tsx";
import { explain } from "../ui/explain.ts";
import { mount } from "../ui/mount.tsx";

const SHOWCASE = {
  position: "r1s1rs1s/1(rs)r2rs1/2s1(rrs)2r/8/3R4/1S(RRS)2(SS)2/R3SR1S/SR3R1R w",
  move: "c3*b4,a5,a6",
};

function problemOf(position: string): string {
  try {
    parseStart(position);
    return "";
  } catch (error) {
    return explain(error);
  }
}

const Pitch = (): JSX.Element => (
  <>
    <h1>Gounki</h1>
    <p>
      {say(HOME.race)}
      <br />
      {say(HOME.pieces)}
      <br />
      {say(HOME.link)}
    </p>
  </>
);

function Home(): JSX.Element {
  const games = useMyGames();
  const side = useRef<HTMLDivElement>(null);
  const position = fragment().get("position") ?? undefined;
  const problem = position && problemOf(position);
  const custom = position && !problem;
  // A player whose list has never arrived may have games, so the pitch must not say that they are gone.
  const mayHaveGames = games.entries.length > 0 || (!!games.list.key && games.list.readAt === undefined);
  const returning = mayHaveGames && !position;
  const waiting = games.entries.filter(({ group }) => group === "waiting").length;
  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ""}${say(returning ? MY_GAMES.title : PAGE_TITLES.home)} · Gounki`;
  }, [waiting, returning, lang]);
  return (
    <div class={returning ? "home returning" : "home"}>
      {returning && <MyGames state={games} onNewGame={() => side.current!.querySelector("button")!.focus()} />}
      <div key="side" ref={side} class="side">
        {!returning && <Pitch />}
        <Alert text={problem} />
        {custom && <p class="urgent">{say(HOME.fromPosition)}</p>}
        <NewGame position={position} />
        <div class="choices wrap">
          <a class="button" href="/play">
            {say(PAGE_TITLES.play)}
          </a>
          <a class="button" href="/two">
            {say(PAGE_TITLES.two)}
          </a>
          <a class="button" href="/learn">
            {say(HOME.learn)}
          </a>
        </div>
        {!position && <OpenChallenges state={games} />}
        {!games.list.key && <a href="/me">{say(HOME.recover)}</a>}
        <BringGames onLoaded={() => games.run()} />
      </div>
      {!returning && (custom ? <Diagram position={position} /> : <Diagram {...SHOWCASE} />)}
    </div>
  );
}

mount("home", Home);
