// What only the organiser sees.

import type { JSX } from "preact";
import { MIN_ENTRANTS, SECOND } from "../../game/limits.ts";
import { describeStart } from "../../text/tournament.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { changeBy, type Subscriber } from "../notifications/subscriber.ts";
import { WebhookCard } from "../notifications/webhook-card.tsx";
import { QrButton } from "../share/qr.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { askFirst } from "../ui/ask.tsx";
import { Button, Copyable } from "../ui/controls.tsx";
import type { TournamentSession } from "./session.ts";

/** Start, and the link to hand out until then. */
export function Opening({ session: { tournament, change } }: { session: TournamentSession }): JSX.Element {
  const action = useAction();
  const { url, entered } = tournament;
  const lacking = MIN_ENTRANTS - entered;
  async function start(): Promise<void> {
    if (await askFirst(say("tournament.startSure", { making: describeStart(say, entered) }), say("tournament.start"))) {
      await change((asPlayer) => api("POST /api/tournaments/{id}/start", asPlayer));
    }
  }
  async function cancel(): Promise<void> {
    if (await askFirst(say("tournament.cancelSure"), say("tournament.cancel")))
      await change((asPlayer) => api("POST /api/tournaments/{id}/cancel", asPlayer));
  }
  return (
    <div class="card">
      <p>{say("tournament.handOut")}</p>
      <Copyable label={say("share.link")} text={url} shareable />
      <QrButton url={url} hint={say("tournament.scan")} />
      <Button label={say("tournament.start")} primary disabled={lacking > 0} onClick={() => action.run(start)} />
      <small role="status" class="centred">
        {lacking > 0 ? say("tournament.lacking", { count: lacking }) : describeStart(say, entered)}
      </small>
      <Button label={say("tournament.cancel")} plain onClick={() => action.run(cancel)} />
      <Alert text={action.error} />
    </div>
  );
}

export function NextEdition({ session: { tournament, request } }: { session: TournamentSession }): JSX.Element {
  const action = useAction();
  async function open(): Promise<void> {
    if (tournament.status !== "cancelled" && !(await askFirst(say("tournament.nextSure"), say("tournament.next"))))
      return;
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
