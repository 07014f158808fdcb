import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnswerOf, Game } from "../../api/index.ts";
import { ID_PATTERN } from "../../game/id.ts";
import { titleOf } from "../../text/game.ts";
import { MAIL_PAGE } from "../../text/home.ts";
import { MAIL } from "../../text/notices.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { fragment } from "../client/address.ts";
import { api, hasCode } from "../client/api.ts";
import { say } from "../client/language.ts";
import { save } from "../client/storage.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

interface MailLink {
  game: string;
  token: string;
}

/** Whichever part of a link is wrong, its reader can do only one thing about it. */
function blameLink(error: unknown): never {
  throw hasCode(error, "bad_link", "invalid_request", "not_found") ? new Error(say(MAIL_PAGE.badLink)) : error;
}

function Confirm({ game, token }: MailLink): JSX.Element {
  const action = useAction();
  const [done, setDone] = useState("");
  async function confirmAddress(): Promise<void> {
    const request = { params: { id: game }, body: { token } };
    const { address, proof, off } = await api("POST /api/games/{id}/email/confirm", request).catch(blameLink);
    save("email", { address, proof });
    setDone(say(off ? MAIL_PAGE.confirmedButOff : MAIL_PAGE.confirmed, { address }));
  }
  return (
    <>
      <p role="status">{done || say(MAIL.confirmWhy)}</p>
      {!done && <Button label={MAIL.confirm} primary onClick={() => action.run(confirmAddress)} />}
      <Alert text={action.error} />
    </>
  );
}

type Scope = AnswerOf<"POST /api/mail/unsubscribe">["scope"];
type Standing = AnswerOf<"GET /api/mail/subscription">;

function describe({ blocked, subscribed, more }: Standing, justAllowed: boolean): string {
  if (blocked) return say(MAIL_PAGE.blocked);
  const others = more ? `${say(MAIL_PAGE.unfinished)} ` : justAllowed ? `${say(MAIL_PAGE.allowed)} ` : "";
  return others + say(subscribed ? MAIL_PAGE.subscribed : MAIL_PAGE.unsubscribed);
}

function Unsubscribe(link: MailLink): JSX.Element {
  const action = useAction();
  const [standing, setStanding] = useState<Standing>();
  const [chosen, setChosen] = useState<Scope>();
  const query = { game: link.game, token: link.token };
  const read = async (): Promise<void> =>
    setStanding(await api("GET /api/mail/subscription", { query }).catch(blameLink));
  useEffect(() => void action.run(read), []);

  async function change(scope: Scope): Promise<void> {
    try {
      // One request resumes only so many games.
      let more = true;
      while (more) ({ more } = await api("POST /api/mail/unsubscribe", { query: { ...query, scope } }));
      setChosen(scope);
    } finally {
      await read();
    }
  }
  const offer = (scope: Scope, label = say(MAIL_PAGE[scope])): JSX.Element => (
    <Button
      key={scope}
      label={label}
      primary={scope !== "all"}
      disabled={action.busy || (scope === "game" && !standing?.subscribed)}
      onClick={() => action.run(() => change(scope))}
    />
  );
  return (
    <>
      <p role="status">{standing ? describe(standing, chosen === "none") : !action.error && say(SITE.loading)}</p>
      {standing?.blocked && offer("none")}
      {standing && !standing.blocked && (
        <>
          {standing.more && offer("none", say(MAIL_PAGE.finish))}
          {/* Once pressed it stays, so that "Stop all" does not slide under the finger. */}
          {(standing.subscribed || chosen === "game") && offer("game")}
          {offer("all")}
        </>
      )}
      <Alert text={action.error} />
    </>
  );
}

/** Where the links in a mail land. Nothing happens without a click, since scanners open links too. */
function Mail(): JSX.Element {
  const [id = "", confirm, unsubscribe] = ["game", "confirm", "unsubscribe"].map(
    (name) => fragment().get(name) ?? undefined,
  );
  const isWhole = ID_PATTERN.test(id) && !!(confirm || unsubscribe);
  const [game, setGame] = useState<Game>();
  // Mail can be stopped even if its game is gone.
  useEffect(() => void (isWhole && api("GET /api/games/{id}", { params: { id } }).then(setGame, () => undefined)), []);
  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.mail)}</h1>
      {game && <h2>{titleOf(say, game)}</h2>}
      {!isWhole && <p>{say(location.hash ? MAIL_PAGE.badLink : MAIL_PAGE.noLink)}</p>}
      {isWhole && (confirm ? <Confirm game={id} token={confirm} /> : <Unsubscribe game={id} token={unsubscribe!} />)}
      {game && <a href={`/g/${id}`}>{say(MAIL_PAGE.back)}</a>}
    </div>
  );
}

mount("mail", Mail);
