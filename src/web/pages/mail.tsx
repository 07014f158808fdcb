import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AnswerOf, Game } from "../../api/index.ts";
import { EVERY_GAME, ID_PATTERN } from "../../game/id.ts";
import { titleOf } from "../../text/game.ts";
import { api } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { identity, keyOf } from "../data/identity.ts";
import { say } from "../data/language.ts";
import { findKey } from "../data/player.ts";
import { switchPlayer } from "../data/player-changes.ts";
import { knownAddress } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { fragment } from "../ui/address.ts";
import { Button } from "../ui/controls.tsx";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";
import { MailMyLink } from "../who/mail-my-link.tsx";
import { goBack, hasJustAsked } from "../who/way-back.ts";

interface MailLink {
  game: string;
  token: string;
}

/** A link is about one game, or about all of a player's. */
const WORDS = {
  game: {
    confirmWhy: "mail.confirmWhy",
    confirmed: "mailPage.confirmed",
    confirmedButOff: "mailPage.confirmedButOff",
    subscribed: "mailPage.subscribed",
    unsubscribed: "mailPage.unsubscribed",
    stop: "mailPage.game",
  },
  player: {
    confirmWhy: "playerMail.confirmWhy",
    confirmed: "playerMail.confirmed",
    confirmedButOff: "playerMail.confirmedButOff",
    subscribed: "playerMail.subscribed",
    unsubscribed: "playerMail.unsubscribed",
    stop: "playerMail.stop",
  },
} as const;
const wordsFor = (game: string): (typeof WORDS)[keyof typeof WORDS] => WORDS[game === EVERY_GAME ? "player" : "game"];

/** Whichever part of a link is wrong, its reader can do only one thing about it. */
function blameLink(error: unknown): never {
  throw hasCode(error, "bad_link", "invalid_request", "not_found") ? new PageError("mailPage.badLink") : error;
}

/** Whether this browser's own player waits for a confirmation. A scanner that opens the link has no player. */
async function isAwaited(): Promise<boolean> {
  const token = await findKey();
  const email = token && (await api("GET /api/me", { token }).catch(() => undefined))?.email;
  return !!email && (!email.confirmed || !!email.next);
}

function Confirm({ game, token }: MailLink): JSX.Element {
  const action = useAction();
  const hasPlayer = !!keyOf(useStore(identity));
  const [done, setDone] = useState<AnswerOf<"POST /api/mail/confirm">>();
  const words = wordsFor(game);
  async function confirmAddress(): Promise<void> {
    const body = { token, withSeat: true };
    const confirming =
      game === EVERY_GAME
        ? api("POST /api/mail/confirm", { body })
        : api("POST /api/games/{id}/email/confirm", { params: { id: game }, body });
    const answer = await confirming.catch(blameLink);
    knownAddress.save({ address: answer.address, proof: answer.proof });
    // Only the first of two requests is told the seat.
    setDone((earlier) => (earlier?.seatUrl ? earlier : answer));
  }
  useEffect(
    () => void (game === EVERY_GAME && isAwaited().then((is) => (is ? action.run(confirmAddress) : undefined))),
    [],
  );

  if (!done) {
    return (
      <>
        <p role="status">{say(words.confirmWhy)}</p>
        <Button label={say("mail.confirm")} primary disabled={action.busy} onClick={() => action.run(confirmAddress)} />
        <Alert text={action.error} />
      </>
    );
  }
  const next = done.seatUrl ?? (game !== EVERY_GAME ? `/g/${game}` : hasPlayer ? "/" : undefined);
  return (
    <>
      <p role="status">{say(done.off ? words.confirmedButOff : words.confirmed, { address: done.address })}</p>
      {next ? (
        <a class="button primary" href={next}>
          {say(next === "/" ? "playerMail.openGames" : "mailPage.back")}
        </a>
      ) : (
        !done.off && <MailMyLink address={done.address} />
      )}
    </>
  );
}

function Recover({ token }: { token: string }): JSX.Element {
  const action = useAction();
  const [isDead, setDead] = useState(false);
  async function recover(): Promise<void> {
    try {
      const isExpected = hasJustAsked() && !(await findKey());
      const { key, url } = await api("POST /api/mail/recover", { body: { token } });
      // That page asks first, which matters unless this very browser asked for the mail and has no games to merge.
      if (!isExpected) return location.replace(url);
      await switchPlayer(key).then(goBack, () => location.replace(url));
    } catch (error) {
      if (!hasCode(error, "bad_link", "invalid_request")) throw error;
      setDead(true);
    }
  }
  return (
    <>
      <p role="status">{say(isDead ? "playerMail.usedLink" : "playerMail.recoverWhy")}</p>
      {isDead ? (
        <MailMyLink />
      ) : (
        <Button label={say("playerMail.openGames")} primary onClick={() => action.run(recover)} />
      )}
      <Alert text={action.error} />
    </>
  );
}

type Scope = AnswerOf<"POST /api/mail/unsubscribe">["scope"];
type MailState = AnswerOf<"GET /api/mail/subscription">;

function describe({ blocked, subscribed, more }: MailState, game: string, justAllowed: boolean): string {
  if (blocked) return say("mailPage.blocked");
  const others = more ? `${say("mailPage.unfinished")} ` : justAllowed ? `${say("mailPage.allowed")} ` : "";
  return others + say(wordsFor(game)[subscribed ? "subscribed" : "unsubscribed"]);
}

function Unsubscribe(link: MailLink): JSX.Element {
  const action = useAction();
  const [state, setState] = useState<MailState>();
  const [chosen, setChosen] = useState<Scope>();
  const query = { game: link.game, token: link.token };
  const read = async (): Promise<void> => setState(await api("GET /api/mail/subscription", { query }).catch(blameLink));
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
  const offer = (scope: Scope, label: string): JSX.Element => (
    <Button
      key={scope}
      label={label}
      primary={scope !== "all"}
      disabled={action.busy || (scope === "game" && !state?.subscribed)}
      onClick={() => action.run(() => change(scope))}
    />
  );
  return (
    <>
      <p role="status">
        {state ? describe(state, link.game, chosen === "none") : !action.error && say("site.loading")}
      </p>
      {!state && action.error && <Button label={say("site.retry")} onClick={() => action.run(read)} />}
      {state?.blocked && offer("none", say("mailPage.none"))}
      {state && !state.blocked && (
        <>
          {state.more && offer("none", say("mailPage.finish"))}
          {/* Once pressed it stays, so that "Stop all" does not slide under the finger. */}
          {(state.subscribed || chosen === "game") && offer("game", say(wordsFor(link.game).stop))}
          {offer("all", say("mailPage.all"))}
          <small>{say("mailPage.allEnds")}</small>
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
  const hasPlayer = !!keyOf(useStore(identity));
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
      <h1>{say("pages.mail")}</h1>
      {game && <h2>{titleOf(say, game)}</h2>}
      {recover && <Recover token={recover} />}
      {!isWhole && !recover && <p>{say(location.hash ? "mailPage.badLink" : "mailPage.noLink")}</p>}
      {isWhole && (confirm ? <Confirm game={id} token={confirm} /> : <Unsubscribe game={id} token={unsubscribe!} />)}
      {game && !confirm && <a href={`/g/${id}`}>{say("mailPage.back")}</a>}
      {id === EVERY_GAME && !confirm && hasPlayer && <a href="/me">{say("playerMail.settings")}</a>}
    </div>
  );
}

mount("mail", Mail);
