import type { JSX } from "preact";
import { START } from "../../engine/index.ts";
import { say } from "../data/language.ts";
import { RULE_LESSONS } from "../teaching/lessons.ts";
import { Diagram } from "../ui/drawing.tsx";
import { WayBack } from "../ui/help.tsx";
import { mount } from "../ui/mount.tsx";

const FINE_POINTS = ["lastPiece", "friends", "whole", "noPass", "draws", "notation"] as const;

function Rules(): JSX.Element {
  return (
    <div class="column">
      <h1>{say("pages.rules")}</h1>
      <WayBack />
      <section class="rule">
        <div>
          <p>{say("learn.setUp")}</p>
          <a class="button primary" href="/learn">
            {say("home.learn")}
          </a>
        </div>
        <Diagram position={START} />
      </section>
      {RULE_LESSONS.map((lesson) => (
        <section key={lesson.solution} class="rule">
          <div>
            <h2>{say(`lessons.${lesson.name}.title`)}</h2>
            <p>{say(`rules.${lesson.name}`)}</p>
            <code>{lesson.solution}</code>
          </div>
          <Diagram position={lesson.position} move={lesson.solution} />
        </section>
      ))}
      <h2>{say("finePoints.title")}</h2>
      <ul>
        {FINE_POINTS.map((point) => (
          <li key={point}>{say(`finePoints.${point}`)}</li>
        ))}
      </ul>
    </div>
  );
}

mount("rules", Rules);
