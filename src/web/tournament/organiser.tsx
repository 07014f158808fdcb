// What only the organiser sees.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MIN_ENTRANTS, MIN_ROLLING_ENTRANTS, SECOND } from "../../game/limits.ts";
import { describeStart, entrantName } from "../../text/tournament.ts";
import { takesEntries } from "../../tournament/rolling.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { serverNow } from "../data/server-time.ts";
import { changeBy, type Subscriber } from "../notifications/subscriber.ts";
import { WebhookCard } from "../notifications/webhook-card.tsx";
import { QrButton } from "../share/qr.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { askFirst } from "../ui/ask.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import { Name } from "../ui/name.tsx";
import { ClockField, clockIn } from "../ui/term-fields.tsx";
import { DescriptionField, EndField, endIn, TitleField } from "./fields.tsx";
import type { TournamentSession } from "./session.ts";

type Props = { session: TournamentSession };

function HandOut({ session: { tournament } }: Props): JSX.Element {
  const { url, code, quick } = tournament;
  return (
    <>
      <p>{say("tournament.handOut")}</p>
      <Copyable label={say("share.link")} text={url} shareable />
      {code && (
        <p>
          {say("event.orCode", { address: `${location.host}/join` })} <b class="join-code">{code}</b>
        </p>
      )}
      <div class="choices">
        <QrButton url={url} hint={say("tournament.scan")} />
        {quick && (
          <a class="button" href={`/t/${tournament.id}#projector`} target="_blank" rel="noopener">
            {say("event.projector")}
          </a>
        )}
      </div>
    </>
  );
}

/** Start, and the link to hand out until then. */
export function Opening({ session }: Props): JSX.Element {
  const { tournament, change } = session;
  const action = useAction();
  const { entered, format } = tournament;
  const lacking = (format === "rolling" ? MIN_ROLLING_ENTRANTS : MIN_ENTRANTS) - entered;
  const making = format === "rolling" ? say("event.mayComeLater") : describeStart(say, entered);
  async function start(): Promise<void> {
    if (format === "rolling" || (await askFirst(say("tournament.startSure", { making }), say("tournament.start"))))
      await change((asPlayer) => api("POST /api/tournaments/{id}/start", asPlayer));
  }
  async function cancel(): Promise<void> {
    if (await askFirst(say("tournament.cancelSure"), say("tournament.cancel")))
      await change((asPlayer) => api("POST /api/tournaments/{id}/cancel", asPlayer));
  }
  return (
    <div class="card">
      <HandOut session={session} />
      <Button label={say("tournament.start")} primary disabled={lacking > 0} onClick={() => action.run(start)} />
      <small role="status" class="centred">
        {lacking > 0 ? say("tournament.lacking", { count: lacking }) : making}
      </small>
      <Button label={say("tournament.cancel")} plain onClick={() => action.run(cancel)} />
      <Alert text={action.error} />
    </div>
  );
}

/** While a rolling edition pairs, people may still come. */
export function Running({ session }: Props): JSX.Element {
  const action = useAction();
  async function finish(): Promise<void> {
    if (await askFirst(say("event.finishSure"), say("event.finish")))
      await session.change((asPlayer) => api("POST /api/tournaments/{id}/finish", asPlayer));
  }
  return (
    <div class="card">
      <HandOut session={session} />
      <Button label={say("event.finish")} plain onClick={() => action.run(finish)} />
      <Alert text={action.error} />
    </div>
  );
}

export function Corrections({ session: { tournament, change } }: Props): JSX.Element {
  const action = useAction();
  const [isSaved, setSaved] = useState(false);
  const { name, description, clock, quick, format, endsAt } = tournament;
  const hasEnd = format === "rolling" && takesEntries(tournament, serverNow());
  async function save(fields: FormData): Promise<void> {
    const typed = {
      name: String(fields.get("title")),
      description: String(fields.get("description")),
      clock: clockIn(fields)!,
      endsAt: hasEnd ? (endIn(fields) ?? null) : undefined,
    };
    // Only what was changed here is sent, so that it undoes nothing that another tab has saved.
    const shown: Record<string, unknown> = {
      name,
      description,
      clock,
      endsAt: endsAt && `${endsAt.slice(0, 16)}:00.000Z`,
    };
    const changed = Object.entries(typed).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(shown[key]),
    );
    await change((asPlayer) => api("PATCH /api/tournaments/{id}", { ...asPlayer, body: Object.fromEntries(changed) }));
    setSaved(true);
  }
  return (
    <form class="stack" onSubmit={action.submit(save)} onInput={() => setSaved(false)}>
      <TitleField usual={name} />
      <DescriptionField usual={description} />
      <ClockField usual={clock} offersQuick={quick && "only"} />
      <small>{say("tournament.clockLater")}</small>
      {hasEnd && <EndField usual={endsAt ? Date.parse(endsAt) : undefined} />}
      <Button label={say(isSaved ? "people.saved" : "tournament.save")} primary />
      <Alert text={action.error} />
    </form>
  );
}

export function KeptOut({ session: { tournament, change } }: Props): JSX.Element {
  const action = useAction();
  const allow = (entrant: string): Promise<void> =>
    change(({ params, ...asPlayer }) =>
      api("DELETE /api/tournaments/{id}/entrants/{entrant}/removal", { ...asPlayer, params: { ...params, entrant } }),
    );
  return (
    <>
      <ul class="rows">
        {tournament.removed?.map((entrant) => (
          <li key={entrant.id}>
            <span class="lines">
              <Name person={entrant} unnamed={say("challenge.anonymous")} />
            </span>
            <Button label={say("tournament.allow")} plain onClick={() => action.run(() => allow(entrant.id))} />
          </li>
        ))}
      </ul>
      <Alert text={action.error} />
    </>
  );
}

export function HandOver({ session: { tournament, change } }: Props): JSX.Element {
  const action = useAction();
  const heirs = tournament.entrants.filter(({ id, left }) => !left && id !== tournament.you?.entrant);
  async function handOver(fields: FormData): Promise<void> {
    const heir = heirs.find(({ id }) => id === fields.get("entrant"))!;
    if (await askFirst(say("tournament.handOverSure", { name: entrantName(say, heir) }), say("tournament.handOver")))
      await change((asPlayer) =>
        api("PUT /api/tournaments/{id}/organiser", { ...asPlayer, body: { entrant: heir.id } }),
      );
  }
  if (heirs.length === 0) return <p>{say("tournament.noHeir")}</p>;
  return (
    <form class="stack" onSubmit={action.submit(handOver)}>
      <select name="entrant" aria-label={say("tournament.handOver")}>
        {heirs.map((entrant) => (
          <option key={entrant.id} value={entrant.id}>
            {entrantName(say, entrant)}
          </option>
        ))}
      </select>
      <Button label={say("tournament.handOver")} />
      <Alert text={action.error} />
    </form>
  );
}

export function NextEdition({ session: { tournament, request } }: { session: TournamentSession }): JSX.Element {
  const action = useAction();
  async function open(): Promise<void> {
    const question = say(
      tournament.format === "rolling" && !tournament.quick ? "tournament.nextSeasonSure" : "tournament.nextSure",
    );
    if (tournament.status !== "cancelled" && !(await askFirst(question, say("tournament.next")))) return;
    await request((asPlayer) => api("POST /api/tournaments/{id}/editions", asPlayer));
    await leaveFor(`/t/${tournament.id}`);
  }
  return (
    <>
      <Button
        label={say("tournament.next")}
        primary={tournament.status !== "playing"}
        onClick={() => action.run(open)}
      />
      <Alert text={action.error} />
    </>
  );
}

/** A test has had its first attempt by then. */
const AFTER_TEST = 2 * SECOND;

export function ClubChat({
  session: { tournament, request, change, refresh },
}: {
  session: TournamentSession;
}): JSX.Element {
  const send = changeBy({ path: "/api/tournaments/{id}", request, show: change, refresh });
  const subscriber: Pick<Subscriber, "channels" | "change"> = {
    channels: { webhook: tournament.webhook ?? null, email: null, push: null, canEmail: false },
    change: (route, details) =>
      send(route, details).finally(() => setTimeout(() => refresh().catch(() => undefined), AFTER_TEST)),
  };
  return (
    <div class="settings-list">
      <WebhookCard subscriber={subscriber} title={say("tournament.chat")} purpose={say("tournament.chatWhy")} />
    </div>
  );
}
