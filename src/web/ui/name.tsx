import type { JSX } from "preact";
import { visibleName } from "../../game/names.ts";
import { say } from "../data/language.ts";

interface NameProps {
  person: { name: string; bot?: boolean; computer?: number; crowd?: boolean };
  /** This stands in for a blank name. */
  unnamed?: string;
  /** The opponent's id gives them a badge, which tells two people of one name apart. */
  id?: string;
}

function Badge({ id, name }: { id: string; name: string }): JSX.Element {
  const [hue, otherHue] = [0, 4].map((start) => Number.parseInt(id.slice(start, start + 4), 16) % 360);
  const shape = Number.parseInt(id[8]!, 16) % 2 ? "round" : "square";
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? "?";
  return (
    <span
      aria-hidden
      class={`initial ${shape}`}
      style={{ "--hue": hue, "--other-hue": otherHue }}
      data-initial={initial}
    />
  );
}

/** A name on one line. A long one is cut short, and never what follows it. */
export function Name({ person, unnamed = say("game.opponent"), id }: NameProps): JSX.Element {
  const name = person.computer
    ? say("practice.computer", { level: person.computer })
    : person.crowd
      ? say("crowd.name")
      : visibleName(person.name);
  return (
    <span class="person">
      {id && <Badge id={id} name={name} />}
      <bdi class="name">{name || unnamed}</bdi>
      {person.bot && !person.computer && <span> {say("game.bot", { name: "" }).trim()}</span>}
    </span>
  );
}
