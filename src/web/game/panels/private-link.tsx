// A seat's private link, and replacing it, in this game and in the rematches that it led to.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../../api/index.ts";
import { opponent } from "../../../engine/index.ts";
import { api } from "../../data/api.ts";
import { hasCode, PageError } from "../../data/errors.ts";
import { say } from "../../data/language.ts";
import { keepPass, passesIn } from "../../data/passes.ts";
import { readListedSeat } from "../../data/read-games.ts";
import { readSeat } from "../../data/seat-access.ts";
import type { HeldSeat, Session } from "../../data/session.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { askFirst } from "../../ui/ask.tsx";
import { Button, Copyable } from "../../ui/controls.tsx";
import { useLoading } from "../../ui/loading.tsx";

function unlessRefused(error: unknown): undefined {
  if (!hasCode(error, "unauthorized", "removed")) throw error;
  return undefined;
}

/** Replaces the link of the seat that followed `before` in a rematch. It gives that seat, unless it cannot open it. */
async function replaceNextLink(before: HeldSeat, id: string): Promise<HeldSeat | undefined> {
  const color = opponent(before.color);
  const pass = passesIn(id).find((kept) => kept.color === color);
  const token = before.byKey ? before.token : (pass ?? (await readSeat(before).catch(unlessRefused))?.rematch)?.token;
  // A guest keeps the old link first, so that a replacement whose answer is lost can be repeated.
  const keep = (kept: string): unknown =>
    before.byKey || keepPass({ ...passesIn(before.id)[0]!, id, color, token: kept, openedAt: Date.now() });
  if (!token) return undefined;
  keep(token);
  const request = { params: { id }, token, color: before.byKey ? color : undefined };
  const link = await api("POST /api/games/{id}/seat/token", request).catch(unlessRefused);
  if (link) keep(link.token);
  return link && { ...before, id, color, token: before.byKey ? token : link.token };
}

/** Replaces a seat's link in each rematch that followed. Gives the number that it could not. */
async function replaceRematchLinks(first: Game, firstSeat: HeldSeat): Promise<number> {
  let missed = 0;
  for (let [{ rematch }, seat] = [first, firstSeat]; rematch; ) {
    const next = await replaceNextLink(seat, rematch);
    if (!next) missed++;
    seat = next ?? { ...seat, id: rematch, color: opponent(seat.color) };
    ({ rematch } = await api("GET /api/games/{id}", { params: { id: rematch } }));
  }
  return missed;
}

/** It is always offered, since this device cannot know whether the link was replaced earlier, or elsewhere. */
function Rematches({ game, me, isUrgent }: { game: Game; me: HeldSeat; isUrgent: boolean }): JSX.Element {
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

/** A player's browser keeps no link to their own seat, so their list gives it. */
async function tokenOf({ id, color, token, byKey }: HeldSeat): Promise<string> {
  const listed = byKey ? (await readListedSeat(id, color))?.seat?.token : token;
  if (!listed) throw new PageError("site.unloaded");
  return listed;
}

export function PrivateLink({ session: { game, me, seat, request, sitDown } }: { session: Session }): JSX.Element {
  const action = useAction(me!.token);
  const { value: first, failure } = useLoading(() => tokenOf(me!));
  const [replacement, setReplacement] = useState<string>();
  // A guest's new link may also come later, when the page repeats a request whose answer was lost.
  const token = me!.byKey ? (replacement ?? first) : me!.token;
  const isReplaced = !!first && token !== first;
  async function replace(): Promise<void> {
    const cost = say(seat?.hasPlayer ? "privateLink.replaceSure" : "privateLink.replaceSureAlone");
    if (!(await askFirst(cost, say("privateLink.replace")))) return;
    const link = await request((asSeat) => api("POST /api/games/{id}/seat/token", asSeat));
    if (me!.byKey) setReplacement(link.token);
    else sitDown(link);
  }
  return (
    <>
      <p role="status">{say(isReplaced ? "privateLink.replaced" : "privateLink.why")}</p>
      {token ? (
        <Copyable label={say("menu.privateLink")} text={`${location.origin}/g/${game.id}#seat=${token}`} />
      ) : (
        (failure ?? <p>{say("site.loading")}</p>)
      )}
      <Button label={say("privateLink.replace")} onClick={() => action.run(replace)} />
      <Alert text={action.error} />
      {game.rematch && <Rematches key={token} game={game} me={me!} isUrgent={isReplaced} />}
    </>
  );
}
