import { START } from "../../src/engine/index.ts";
import { decide, tick } from "../../src/game/commands.ts";
import { turnOf } from "../../src/game/match.ts";
import { create, join } from "../../src/game/seats.ts";
import { Step } from "../../src/game/step.ts";
import { viewOf } from "../../src/game/view.ts";

const FRESH = { id: "next", tokens: { white: "w2", black: "b2" } };

function deepFreeze(value) {
  if (value && typeof value === "object") for (const inner of Object.values(Object.freeze(value))) deepFreeze(inner);
  return value;
}

/** A match at time 0. Each state is frozen, so a rule that changed its input would throw. */
export function table({ clock = null, start = START, joined = true, listed = true, ...terms } = {}) {
  const it = {
    match: undefined,
    now: 0,
    events: [],
    get game() {
      return viewOf(it.match);
    },
    take(step) {
      it.match = deepFreeze(step.match);
      it.events.push(...step.events);
      return it;
    },
    /** Lets time pass, and gives what happened meanwhile. */
    wait(milliseconds) {
      it.now += milliseconds;
      const step = tick(it.match, it.now);
      it.take(step);
      return step.events.map((event) => event.reminder ?? event.type);
    },
    do: (color, type, rest = {}) => it.take(decide(it.match, color, { type, fresh: FRESH, ...rest }, it.now)),
    seen: () => ({ ply: it.game.ply, takebacks: it.game.takebacks }),
    play(...moves) {
      for (const move of moves) it.do(turnOf(it.match), "move", { move, ...it.seen() });
      return it;
    },
    answer: (color, answer) => it.do(color, "answer", { offer: it.game.offer.id, answer }),
    lines: (color, ...lines) => it.do(color, "lines", { lines: lines.map((line) => line.split(" ")), ...it.seen() }),
    join(invite = "invite", request = undefined) {
      const step = new Step(it.match, it.now);
      join(step, invite, { name: "René", token: "b", request }, undefined);
      return it.take(step);
    },
  };
  it.take(create({ id: "game", start, clock, listed, ...terms }, "white", { name: "Zoé", token: "w" }, "invite", 0));
  return joined ? it.join() : it;
}
