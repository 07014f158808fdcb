import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { addressInput, Button, Field } from "../ui/controls.tsx";

/** Shows nothing where the site cannot mail. */
export function MailMyLink({ address: known }: { address?: string }): JSX.Element | null {
  const action = useAction();
  const [canEmail, setCanEmail] = useState(false);
  const [sent, setSent] = useState<{ address: string; count: number }>();
  useEffect(() => {
    api("GET /api/mail", {}).then(
      (service) => setCanEmail(service.canEmail),
      () => undefined,
    );
  }, []);
  async function send(fields: FormData): Promise<void> {
    const address = String(fields.get("address"));
    setSent(undefined);
    const { minutes } = await api("POST /api/mail/link", { body: { address } });
    setSent({ address, count: minutes });
  }
  if (!canEmail) return null;
  return (
    <>
      <p>{say("mailMyLink.why")}</p>
      <form class="row wrap" onSubmit={action.submit(send)}>
        <Field label={say("mailMyLink.address")}>
          <input {...addressInput()} type="email" autocomplete="email" defaultValue={known} />
        </Field>
        <Button label={say("mailMyLink.send")} disabled={action.busy} />
      </form>
      {sent && <p role="status">{say("mailMyLink.sent", sent)}</p>}
      <Alert text={action.error} />
    </>
  );
}
