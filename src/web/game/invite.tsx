import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../data/api.ts";
import { locale, say } from "../data/language.ts";
import type { Session } from "../data/session.ts";
import { QrButton } from "../share/qr.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { addressInput, Button, Copyable, Dialog, Field } from "../ui/controls.tsx";

/** Asks for the opponent's address, and mails them the invite. */
function MailInviteButton({ session }: { session: Session }): JSX.Element {
  const action = useAction();
  const [isOpen, setOpen] = useState(false);
  async function send(fields: FormData): Promise<void> {
    const body = { address: String(fields.get("address")), ...locale() };
    await session.changeSeat((asSeat) => api("POST /api/games/{id}/invite/email", { ...asSeat, body }));
    setOpen(false);
  }
  return (
    <>
      <Button label={say("invite.byEmail")} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={say("invite.byEmail")} onClose={() => setOpen(false)}>
          <form class="stack" onSubmit={action.submit(send)}>
            <Field label={say("invite.address")}>
              <input {...addressInput()} type="email" autocomplete="off" autofocus />
            </Field>
            <small>{say("invite.mailHow")}</small>
            <Button label={say("invite.sendMail")} primary />
            <Alert text={action.error} />
          </form>
        </Dialog>
      )}
    </>
  );
}

interface InviteProps {
  session: Session;
  url: string;
  /** Its maker has opened it. */
  own: boolean;
}

/** The ways to hand an invite over: the clipboard, the share sheet, a mail, and a code for a friend who is here. */
export function Invite({ session, url, own }: InviteProps): JSX.Element {
  const { game, seat } = session;
  // Closing the sheet rejects, and is no error.
  const share = (): unknown => navigator.share({ text: say("invite.message"), url }).catch(() => undefined);
  return (
    <div class="card">
      <p>{say(own ? "invite.own" : "invite.send")}</p>
      <Copyable label={say("invite.link")} text={url} />
      <div class="choices">
        {"share" in navigator && <Button label={say("invite.share")} onClick={share} />}
        {seat?.canEmail && !game.quick && <MailInviteButton session={session} />}
        <QrButton url={url} />
      </div>
      {seat?.mailedInvites?.map(({ address, status }) => (
        <small key={address} role="status">
          {say(`mailedInvite.${status}`, { address })}
        </small>
      ))}
      {seat?.color === game.turn && <small>{say("invite.early")}</small>}
    </div>
  );
}
