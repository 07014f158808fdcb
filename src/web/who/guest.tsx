// What a browser is told of the seats that it holds by their links alone.

import type { JSX } from "preact";
import { say } from "../data/language.ts";
import type { Pass } from "../data/passes.ts";
import { whoQuestion } from "../data/player.ts";
import { addToMyGames } from "../data/read-games.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";

/** Says whose seat this is, and offers the way to the rest of their games. */
export function GuestNotice({ pass }: { pass: Pass }): JSX.Element {
  return (
    <div class="guest">
      <small>{pass.name ? say("who.guest", { name: pass.name }) : say("who.guestUnnamed")}</small>
      <Button label={say("who.getMine")} onClick={() => whoQuestion.set({ guest: pass })} />
    </div>
  );
}

/** Offers to add seats that have no player to this browser's. Nobody can take them back, so it is never done unasked. */
export function AddToMyGames({ seats, onAdded }: { seats: Pass[]; onAdded: () => unknown }): JSX.Element {
  const action = useAction();
  return (
    <div class="guest">
      <small>{say("who.inNoList", { count: seats.length })}</small>
      <Button label={say("who.add")} onClick={() => action.run(() => addToMyGames(seats).then(onAdded))} />
      <Alert text={action.error} />
    </div>
  );
}
