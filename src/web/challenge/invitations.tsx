import type { JSX } from "preact";
import type { Challenge } from "../../api/index.ts";
import { termsAsChosen, termsOf } from "../../text/terms.ts";
import { say } from "../data/language.ts";
import { knownName } from "../data/preferences.ts";
import { knownChallenges } from "../data/read-games.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { Name } from "../ui/name.tsx";
import { useStore } from "../ui/store.ts";
import { closeChallenge, declineInvitation, takeChallenge } from "./actions.ts";

function describeSent({ closedBecause, ...terms }: Challenge): string {
  if (closedBecause) return say(closedBecause === "declined" ? "whyClosed.declined" : "whyClosed.lapsed");
  return `${say("invitation.waiting")} · ${termsAsChosen(say, terms)}`;
}

interface Props {
  reread: () => Promise<unknown>;
  /** Only the invitations between the player and this opponent. */
  opponentId?: string;
}

/** The invitations that wait for the player's answer, and those that they have sent. */
export function Invitations({ reread, opponentId }: Props): JSX.Element | null {
  const action = useAction();
  const known = useStore(knownChallenges);
  const [received = [], withdrawn = [], sent = []] = [known?.received, known?.withdrawn, known?.sent].map((list) =>
    list?.filter(({ opponent }) => !opponentId || opponent?.id === opponentId),
  );
  // A refusal means that the invitation has changed too.
  const answer = (work: () => Promise<unknown>) => () => action.run(() => work().finally(reread));
  if (received.length + withdrawn.length + sent.length === 0 && !action.error) return null;
  return (
    <section>
      <h2>{say("invitation.title")}</h2>
      <ul class="rows">
        {received.map((invitation) => (
          <li key={invitation.id} class="received">
            <span class="lines">
              <Name
                person={{ ...invitation, name: invitation.name || invitation.opponent!.name }}
                id={invitation.opponent?.id}
              />
              <small>{termsOf(say, invitation)}</small>
            </span>
            <span class="row">
              <Button
                label={say("offers.accept")}
                primary
                onClick={answer(() => takeChallenge(invitation.id, knownName.get() ?? ""))}
              />
              <Button label={say("offers.decline")} onClick={answer(() => declineInvitation(invitation.id))} />
            </span>
          </li>
        ))}
        {withdrawn.map(({ id, opponent }) => (
          <li key={id}>
            <span class="lines">
              <Name person={opponent!} id={opponent?.id} />
              <small>{say("invitation.withdrawn")}</small>
            </span>
          </li>
        ))}
        {sent.map((invitation) => (
          <li key={invitation.id}>
            <span class="lines">
              <Name person={invitation.opponent!} id={invitation.opponent?.id} />
              <small>{describeSent(invitation)}</small>
            </span>
            {!invitation.closedBecause && (
              <Button label={say("offers.withdraw")} plain onClick={answer(() => closeChallenge(invitation.id))} />
            )}
          </li>
        ))}
      </ul>
      <Alert text={action.error} />
    </section>
  );
}
