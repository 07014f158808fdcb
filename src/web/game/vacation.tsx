import type { JSX } from "preact";
import { DAY, SECOND } from "../../game/limits.ts";
import { nameOf } from "../../text/game.ts";
import { PLAY } from "../../text/game-page.ts";
import { VACATION } from "../../text/panels.ts";
import { describeDuration } from "../../text/time.ts";
import { api } from "../client/api.ts";
import { lang, localTime, say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";
import type { Session } from "./session.ts";

const DAY_SECONDS = DAY / SECOND;

export function Vacation({ session: { game, me, seat, changeGame } }: { session: Session }): JSX.Element {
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
      <p>{say(VACATION.left, { time: describeDuration(lang, left) })}</p>
      {until && <p>{say(PLAY.paused, { name: nameOf(say, game, me!.color), time: localTime(until) })}</p>}
      {until && <Button label={VACATION.resume} primary onClick={() => action.run(resume)} />}
      {!until && days > 0 && (
        <form class="row" onSubmit={action.submit(pause)}>
          <Field label={VACATION.days}>
            <input name="days" type="number" required min={1} max={days} defaultValue={String(Math.min(days, 3))} />
          </Field>
          <Button label={VACATION.pause} primary />
        </form>
      )}
      <Alert text={action.error} />
    </>
  );
}
