import type { JSX } from "preact";
import { parseStart } from "../../engine/index.ts";
import { HOME } from "../../text/home.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { fragment } from "../client/address.ts";
import { say } from "../client/language.ts";
import { MyGames } from "../home/my-games.tsx";
import { NewGame } from "../home/new-game.tsx";
import { Alert, explain } from "../ui/action.tsx";
import { Diagram } from "../ui/diagram.tsx";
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

function Home(): JSX.Element {
  const position = fragment().get("position") ?? undefined;
  const problem = position && problemOf(position);
  const custom = position && !problem;
  return (
    <div class="home">
      <div class="side">
        <h1>Gounki</h1>
        <p>
          {say(HOME.race)}
          <br />
          {say(HOME.pieces)}
          <br />
          {say(HOME.link)}
        </p>
        <Alert text={problem} />
        {custom && <p class="urgent">{say(HOME.fromPosition)}</p>}
        <NewGame position={position} />
        <div class="menu">
          <a class="button" href="/play">
            {say(PAGE_TITLES.play)}
          </a>
          <a class="button" href="/learn">
            {say(HOME.learn)}
          </a>
        </div>
        <MyGames />
      </div>
      {custom ? <Diagram position={position} /> : <Diagram {...SHOWCASE} />}
    </div>
  );
}

mount("home", Home);
