import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAIL_MY_LINK } from "../../text/player-mail.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Field } from "../ui/controls.tsx";

/** Shows nothing where the site cannot mail. */
export function MailMyLink(): JSX.Element | null {
  const action = useAction();
  const [canEmail, setCanEmail] = useState(false);
  const [sent, setSent] = useState("");
  useEffect(() => {
    api("GET /api/mail", {}).then(
      (service) => setCanEmail(service.canEmail),
      () => undefined,
    );
  }, []);
  async function send(fields: FormData): Promise<void> {
    const address = String(fields.get("address"));
    setSent("");
    const { minutes } = await api("POST /api/mail/link", { body: { address } });
    setSent(say(MAIL_MY_LINK.sent, { address, count: minutes }));
  }
  if (!canEmail) return null;
  return (
    <section class="card">
      <h2>{say(MAIL_MY_LINK.title)}</h2>
      <form class="row wrap" onSubmit={action.submit(send)}>
        <Field label={MAIL_MY_LINK.address}>
          <input name="address" type="email" required autocomplete="email" />
        </Field>
        <Button label={MAIL_MY_LINK.send} disabled={action.busy} />
      </form>
      {sent && <p role="status">{sent}</p>}
      <Alert text={action.error} />
    </section>
  );
}
