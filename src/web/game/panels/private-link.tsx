// A seat's private link, and replacing it, in this game and in the rematches that it led to.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../../api/index.ts";
import { opponent } from "../../../engine/index.ts";
import { api } from "../../data/api.ts";
import { hasCode } from "../../data/errors.ts";
import { say } from "../../data/language.ts";
import { offerSeats, readListedGame } from "../../data/read-games.ts";
import type { SavedSeat } from "../../data/seats.ts";
import { keepRematch, keepSeat, readSeat, seatsIn } from "../../data/seats.ts";
import type { Session } from "../../data/session.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { Button, Copyable } from "../../ui/controls.tsx";

function unlessRefused(error: unknown): undefined {
  if (!hasCode(error, "unauthorized", "removed")) throw error;
  return undefined;
}

/** Every token that may still open the seat, the cheapest to find first. */
async function* tokensFor(
  game: Game,
  color: SavedSeat["color"],
  before?: SavedSeat,
): AsyncGenerator<string | undefined> {
  const view = before && (await readSeat(before).catch(unlessRefused));
  // It is kept first, so that a replacement whose answer is lost can be repeated.
  if (view) keepRematch(view);
  yield seatsIn(game.id).find((seat) => seat.color === color)?.token;
  yield view?.rematch?.token;
  yield (await readListedGame(game.id, color).catch(unlessRefused))?.seat?.token;
}

async function replaceSeatLink(
  game: Game,
  color: SavedSeat["color"],
  before?: SavedSeat,
): Promise<SavedSeat | undefined> {
  const params = { id: game.id };
  for await (const token of tokensFor(game, color, before)) {
    if (!token) continue;
    const link = await api("POST /api/games/{id}/seat/token", { params, token }).catch(unlessRefused);
    if (!link) continue;
    const seat = { id: game.id, color, token: link.token };
    keepSeat(seat);
    return seat;
  }
  return undefined;
}

/** Replaces a seat's link in each rematch that followed, and offers them to the player again. Gives the number that it could not. */
async function replaceRematchLinks(first: Game, firstSeat: SavedSeat): Promise<number> {
  let { rematch } = first;
  let { color } = firstSeat;
  let seat: SavedSeat | undefined = firstSeat;
  let missed = 0;
  try {
    while (rematch) {
      const game = await api("GET /api/games/{id}", { params: { id: rematch } });
      color = opponent(color);
      seat = await replaceSeatLink(game, color, seat);
      if (!seat) missed++;
      rematch = game.rematch;
    }
  } finally {
    await offerSeats();
  }
  return missed;
}

/** It is always offered, since this device cannot know whether the link was replaced earlier, or elsewhere. */
function Rematches({ game, me, isUrgent }: { game: Game; me: SavedSeat; isUrgent: boolean }): JSX.Element {
  const action = useAction();
  const [missed, setMissed] = useState<number>();
  if (missed === 0) return <p role="status">{say("privateLink.rematchesReplaced")}</p>;
  if (missed) return <Alert text={say("privateLink.rematchesMissed", { count: missed })} />;
  const replace = (): Promise<void> => action.run(async () => setMissed(await replaceRematchLinks(game, me)));
  return (
    <div class="card">
      <p>{say("privateLink.rematches")}</p>
      <Button label={say("privateLink.replaceRematches")} primary={isUrgent} onClick={replace} />
      <Alert text={action.error} />
    </div>
  );
}

export function PrivateLink({ session: { game, me, request, sitDown } }: { session: Session }): JSX.Element {
  const action = useAction(me?.token);
  // The new link may also come later, when the page repeats a request whose answer was lost.
  const [firstToken] = useState(me?.token);
  const replaced = me?.token !== firstToken;
  async function replace(): Promise<void> {
    if (!confirm(say("privateLink.replaceSure"))) return;
    sitDown(await request((asSeat) => api("POST /api/games/{id}/seat/token", asSeat)));
  }
  return (
    <>
      <p role="status">{say(replaced ? "privateLink.replaced" : "privateLink.why")}</p>
      <Copyable label={say("menu.privateLink")} text={`${location.origin}/g/${game.id}#seat=${me?.token}`} />
      <Button label={say("privateLink.replace")} onClick={() => action.run(replace)} />
      <Alert text={action.error} />
      {game.rematch && me && <Rematches key={me.token} game={game} me={me} isUrgent={replaced} />}
    </>
  );
}
