import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnswerOf, Game } from "../../api/index.ts";
import { EVERY_GAME, ID_PATTERN } from "../../game/id.ts";
import { titleOf } from "../../text/game.ts";
import { MAIL_PAGE } from "../../text/home.ts";
import { MAIL } from "../../text/notices.ts";
import { PLAYER_MAIL } from "../../text/player-mail.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { fragment } from "../client/address.ts";
import { api, hasCode } from "../client/api.ts";
import { say } from "../client/language.ts";
import { save } from "../client/storage.ts";
import { MailMyLink } from "../notifications/mail-my-link.tsx";
import { Alert, useAction } from "../ui/action.tsx";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";

interface MailLink {
  game: string;
  token: string;
}

const GAME_WORDS = { ...MAIL_PAGE, confirmWhy: MAIL.confirmWhy, stop: MAIL_PAGE.game };
const wordsFor = (game: string): typeof GAME_WORDS | typeof PLAYER_MAIL =>
  game === EVERY_GAME ? PLAYER_MAIL : GAME_WORDS;

/** Whichever part of a link is wrong, its reader can do only one thing about it. */
function blameLink(error: unknown): never {
  throw hasCode(error, "bad_link", "invalid_request", "not_found") ? new Error(say(MAIL_PAGE.badLink)) : error;
}

function Confirm({ game, token }: MailLink): JSX.Element {
  const action = useAction();
  const [done, setDone] = useState("");
  const words = wordsFor(game);
  async function confirmAddress(): Promise<void> {
    const body = { token };
    const confirming =
      game === EVERY_GAME
        ? api("POST /api/mail/confirm", { body })
        : api("POST /api/games/{id}/email/confirm", { params: { id: game }, body });
    const { address, proof, off } = await confirming.catch(blameLink);
    save("email", { address, proof });
    setDone(say(off ? words.confirmedButOff : words.confirmed, { address }));
  }
  return (
    <>
      <p role="status">{done || say(words.confirmWhy)}</p>
      {!done && <Button label={MAIL.confirm} primary onClick={() => action.run(confirmAddress)} />}
      <Alert text={action.error} />
    </>
  );
}

function Recover({ token }: { token: string }): JSX.Element {
  const action = useAction();
  const [isDead, setDead] = useState(false);
  async function recover(): Promise<void> {
    try {
      // That page asks before it merges this browser's games.
      location.replace((await api("POST /api/mail/recover", { body: { token } })).url);
    } catch (error) {
      if (!hasCode(error, "bad_link", "invalid_request")) throw error;
      setDead(true);
    }
  }
  return (
    <>
      <p role="status">{say(isDead ? PLAYER_MAIL.usedLink : PLAYER_MAIL.recoverWhy)}</p>
      {isDead ? <MailMyLink /> : <Button label={PLAYER_MAIL.openGames} primary onClick={() => action.run(recover)} />}
      <Alert text={action.error} />
    </>
  );
}

type Scope = AnswerOf<"POST /api/mail/unsubscribe">["scope"];
type Standing = AnswerOf<"GET /api/mail/subscription">;

function describe({ blocked, subscribed, more }: Standing, game: string, justAllowed: boolean): string {
  if (blocked) return say(MAIL_PAGE.blocked);
  const others = more ? `${say(MAIL_PAGE.unfinished)} ` : justAllowed ? `${say(MAIL_PAGE.allowed)} ` : "";
  return others + say(wordsFor(game)[subscribed ? "subscribed" : "unsubscribed"]);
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
      <p role="status">
        {standing ? describe(standing, link.game, chosen === "none") : !action.error && say(SITE.loading)}
      </p>
      {!standing && action.error && <Button label={SITE.retry} onClick={() => action.run(read)} />}
      {standing?.blocked && offer("none")}
      {standing && !standing.blocked && (
        <>
          {standing.more && offer("none", say(MAIL_PAGE.finish))}
          {/* Once pressed it stays, so that "Stop all" does not slide under the finger. */}
          {(standing.subscribed || chosen === "game") && offer("game", say(wordsFor(link.game).stop))}
          {offer("all")}
        </>
      )}
      <Alert text={action.error} />
    </>
  );
}

/** Where the links in a mail land. Nothing happens without a click, since scanners open links too. */
function Mail(): JSX.Element {
  const [id = "", confirm, unsubscribe, recover] = ["game", "confirm", "unsubscribe", "recover"].map(
    (name) => fragment().get(name) ?? undefined,
  );
  const isWhole = ID_PATTERN.test(id) && !!(confirm || unsubscribe);
  const [game, setGame] = useState<Game>();
  // Mail can be stopped even if its game is gone.
  useEffect(
    () =>
      void (
        isWhole &&
        id !== EVERY_GAME &&
        api("GET /api/games/{id}", { params: { id } }).then(setGame, () => undefined)
      ),
    [],
  );
  return (
    <div class="column">
      <h1>{say(PAGE_TITLES.mail)}</h1>
      {game && <h2>{titleOf(say, game)}</h2>}
      {recover && <Recover token={recover} />}
      {!isWhole && !recover && <p>{say(location.hash ? MAIL_PAGE.badLink : MAIL_PAGE.noLink)}</p>}
      {isWhole && (confirm ? <Confirm game={id} token={confirm} /> : <Unsubscribe game={id} token={unsubscribe!} />)}
      {game && <a href={`/g/${id}`}>{say(MAIL_PAGE.back)}</a>}
      {id === EVERY_GAME && <a href="/me">{say(PLAYER_MAIL.settings)}</a>}
    </div>
  );
}

mount("mail", Mail);
