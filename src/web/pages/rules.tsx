import type { JSX } from "preact";
import { START } from "../../engine/index.ts";
import { HOME } from "../../text/home.ts";
import { FINE_POINTS, LESSONS, SET_UP } from "../../text/lessons.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { say } from "../client/language.ts";
import { Diagram } from "../ui/diagram.tsx";
import { mount } from "../ui/mount.tsx";
import { WayBack } from "../ui/way-back.tsx";

function Rules(): JSX.Element {
  const { title, ...points } = FINE_POINTS;
  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.rules)}</h1>
      <WayBack />
      <section class="rule">
        <div>
          <p>{say(SET_UP)}</p>
          <a class="button primary" href="/learn">
            {say(HOME.learn)}
          </a>
        </div>
        <Diagram position={START} />
      </section>
      {LESSONS.map((lesson) => (
        <section key={lesson.solution} class="rule">
          <div>
            <h2>{say(lesson.title)}</h2>
            <p>{say(lesson.rule)}</p>
            <code>{lesson.solution}</code>
          </div>
          <Diagram position={lesson.position} move={lesson.solution} />
        </section>
      ))}
      <h2>{say(title)}</h2>
      <ul>
        {Object.values(points).map((point) => (
          <li key={point[0]}>{say(point)}</li>
        ))}
      </ul>
    </div>
  );
}

mount("rules", Rules);
