import type { JSX } from "preact";
import { DAY, SECOND } from "../../../game/limits.ts";
import { nameOf } from "../../../text/game.ts";
import { describeDuration } from "../../../text/terms.ts";
import { api } from "../../data/api.ts";
import { localTime, say } from "../../data/language.ts";
import type { Session } from "../../data/session.ts";
import { Alert, useAction } from "../../ui/action.tsx";
import { Button, Field } from "../../ui/controls.tsx";

const DAY_SECONDS = DAY / SECOND;

export function GameVacation({ session: { game, me, seat, changeGame } }: { session: Session }): JSX.Element {
  const action = useAction();
  const left = seat?.vacationLeft ?? 0;
  const days = Math.ceil(left / DAY_SECONDS);
  const until = game.pausedUntil[me!.color];
  const pause = (fields: FormData): Promise<unknown> =>
    changeGame((asSeat) =>
      api("PUT /api/games/{id}/pause", { ...asSeat, body: { seconds: Number(fields.get("days")) * DAY_SECONDS } }),
    );
  const resume = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/pause", asSeat));
  return (
    <>
      <p>{say("vacation.left", { time: describeDuration(say, left) })}</p>
      {until && <p>{say("gamePage.paused", { name: nameOf(say, game, me!.color), time: localTime(until) })}</p>}
      {until && <Button label={say("vacation.resume")} primary onClick={() => action.run(resume)} />}
      {!until && days > 0 && (
        <form class="row" onSubmit={action.submit(pause)}>
          <Field label={say("vacation.days")}>
            <input name="days" type="number" required min={1} max={days} defaultValue={String(Math.min(days, 3))} />
          </Field>
          <Button label={say("vacation.pause")} primary />
        </form>
      )}
      <Alert text={action.error} />
    </>
  );
}
