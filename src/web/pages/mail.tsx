import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { MAIL_PAGE } from "../../text/home.ts";
import { MAIL } from "../../text/notices.ts";
import { PAGE_TITLES } from "../../text/site.ts";
import { fragment } from "../client/address.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { save } from "../client/storage.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

/** Where the links in a mail land. Nothing happens without a click, since scanners open links too. */
function Mail(): JSX.Element {
  const action = useAction();
  const [done, setDone] = useState("");
  const [game = "", confirmToken = "", token = ""] = ["game", "confirm", "unsubscribe"].map(
    (name) => fragment().get(name) ?? "",
  );

  async function confirmAddress(): Promise<void> {
    const known = await api("POST /api/games/{id}/email/confirm", {
      params: { id: game },
      body: { token: confirmToken },
    });
    save("email", known);
    setDone(say(MAIL_PAGE.confirmed, { address: known.address }));
  }

  async function unsubscribe(scope: "game" | "all" | "none"): Promise<void> {
    await api("POST /api/mail/unsubscribe", { query: { token, game, scope } });
    setDone(say(MAIL_PAGE[`${scope}Done`]));
  }

  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.mail)}</h1>
      {confirmToken && !done && (
        <>
          <p>{say(MAIL.confirmWhy)}</p>
          <Button label={MAIL.confirm} primary onClick={() => action.run(confirmAddress)} />
        </>
      )}
      {token &&
        (["game", "all", "none"] as const).map((scope) => (
          <Button
            key={scope}
            label={MAIL_PAGE[scope]}
            primary={scope === "game"}
            onClick={() => action.run(() => unsubscribe(scope))}
          />
        ))}
      <p role="status">{confirmToken || token ? done : say(MAIL_PAGE.noLink)}</p>
      <Alert text={action.error} />
      {game && <a href={`/g/${game}`}>{say(MAIL_PAGE.back)}</a>}
    </div>
  );
}

mount("mail", Mail);
