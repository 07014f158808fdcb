// The one way to start a game. It asks with whom, and keeps the terms folded below.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { COMPUTER_LEVELS, type ComputerLevel, USUAL_LEVEL } from "../../game/match.ts";
import { visibleName } from "../../game/names.ts";
import { MAX_ODDS } from "../../game/odds.ts";
import { termsAsChosen } from "../../text/terms.ts";
import { api } from "../data/api.ts";
import { myGames } from "../data/games.ts";
import { playerKey } from "../data/identity.ts";
import { localDate, say } from "../data/language.ts";
import { knownName } from "../data/preferences.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { leaveFor } from "../ui/address.ts";
import { Button, Check } from "../ui/controls.tsx";
import { useLoading } from "../ui/loading.tsx";
import { ClockAndColor, clockIn, colorIn, isQuick, NameField } from "../ui/term-fields.tsx";
import { CrowdFields, crowdIn, Select } from "./fields.tsx";
import { createGame, findOpponent, invite, type Terms } from "./start.ts";

/** The person or the computer of an earlier game, which "Play again" has chosen already. */
export interface Again {
  /** Someone who has no player has no id, and can only be offered a rematch. */
  opponent: { id?: string; name: string; computer?: ComputerLevel };
  terms: Terms;
  /** Offers these very terms in that game, where the opponent can take them with one tap. */
  offerRematch?: () => Promise<unknown>;
}

export interface SheetProps {
  again?: Again;
  /** The game starts from this position. */
  position?: string;
  onInvited?: () => unknown;
  onClose: () => void;
}

const PARTNERS = ["friend", "anyone", "opponent", "computer", "readers", "device"] as const;
type Partner = (typeof PARTNERS)[number];

const USUAL_TERMS: Terms = { clock: null, color: "random" };

function termsIn(fields: FormData, usual: Terms): Terms {
  const clock = clockIn(fields);
  const quick = JSON.stringify(clock) === JSON.stringify(usual.clock) ? usual.quick : isQuick(clock) || undefined;
  return { clock, quick, color: colorIn(fields), odds: Number(fields.get("odds")) || undefined };
}

const areSame = (one: Terms, other: Terms): boolean =>
  (["clock", "color", "odds"] as const).every((term) => JSON.stringify(one[term]) === JSON.stringify(other[term]));

/** The date tells apart two people of one name. */
function OpponentField(): JSX.Element {
  const { value, failure } = useLoading(() =>
    api("GET /api/me/opponents", { token: playerKey() ?? "", query: { limit: 100 } }),
  );
  if (!value) return failure ?? <small>{say("site.loading")}</small>;
  const options = value.opponents
    .filter(({ blocked }) => !blocked)
    .map(({ id, name, metAt }): [string, string] => [
      id,
      `${visibleName(name) || say("game.opponent")} · ${localDate(metAt)}`,
    ]);
  return <Select label={say("newGame.opponent")} name="opponent" options={options} />;
}

function partnersFor({ again, position }: SheetProps): Partner[] {
  if (position) return ["friend", "computer", "readers"];
  const hasOpponent = again ? !again.opponent.computer : myGames.get().games.some(({ opponentId }) => opponentId);
  return PARTNERS.filter((partner) => partner !== "opponent" || hasOpponent);
}

export function Sheet(props: SheetProps): JSX.Element {
  const { again, position, onInvited, onClose } = props;
  const action = useAction();
  const usual = again?.terms ?? USUAL_TERMS;
  const [partner, setPartner] = useState<Partner>(
    !again ? "friend" : again.opponent.computer ? "computer" : "opponent",
  );
  const [terms, setTerms] = useState(usual);
  const [listed, setListed] = useState(false);
  const [isInvited, setInvited] = useState(false);
  const [firstName] = useState(() => knownName.get() ?? "");
  const name = visibleName(again?.opponent.name) || say("game.opponent");
  const isRematch = partner === "opponent" && !!again?.offerRematch && areSame(terms, usual);
  // New terms reach someone who has no player only by a new link.
  const way = isRematch ? "rematch" : partner === "opponent" && again && !again.opponent.id ? "friend" : partner;

  const chosen = way === "readers" ? { ...terms, clock: null, quick: undefined } : terms;

  async function start(fields: FormData): Promise<void> {
    if (way === "device") return leaveFor("/two");
    if (way === "anyone") return findOpponent();
    if (way === "rematch") return again!.offerRematch!().then(onClose);
    if (way === "opponent") {
      const opponent = again?.opponent.id ?? fields.get("opponent");
      if (!opponent) return;
      await invite(String(opponent), terms);
      setInvited(true);
      return void onInvited?.();
    }
    const own = String(fields.get("name"));
    const computer = way === "computer" ? (Number(fields.get("level")) as ComputerLevel) : undefined;
    const crowd = way === "readers" ? crowdIn(fields) : undefined;
    // A form opened before another tab learnt the name is still blank, and must not erase it.
    await createGame(
      { name: own, ...chosen, position, computer, crowd, listed: listed && !computer },
      own !== firstName,
    );
  }

  if (isInvited) {
    return (
      <p role="status" class="card">
        {say("invitation.sent", { name })}
      </p>
    );
  }
  const odds = Array.from({ length: MAX_ODDS + 1 }, (_, count): [number, string] => [
    count,
    count ? say("home.give", { count }) : say("home.noOdds"),
  ]);
  const labels = {
    friend: say("home.create"),
    anyone: say("lobby.find"),
    opponent: again ? say("invitation.send", { name }) : say("newGame.invite"),
    rematch: say("offers.rematch"),
    computer: say("pages.play"),
    readers: say("crowd.start"),
    device: say("newGame.start"),
  };
  return (
    <form
      class="stack"
      onSubmit={action.submit(start)}
      onChange={({ currentTarget }) => setTerms(termsIn(new FormData(currentTarget), usual))}
    >
      <fieldset class="partners" aria-label={say("newGame.withWhom")}>
        {partnersFor(props).map((one) => (
          <label key={one} class="check">
            <input type="radio" name="partner" checked={one === partner} onChange={() => setPartner(one)} />
            <span>
              <bdi>{one === "opponent" && again ? name : say(`partners.${one}`)}</bdi>{" "}
              <small>{say(`partnerHints.${one === partner && way === "friend" ? way : one}`)}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {partner === "opponent" && !again && <OpponentField />}
      {partner === "computer" && (
        <Select
          label={say("practice.level")}
          name="level"
          usual={again?.opponent.computer ?? USUAL_LEVEL}
          options={COMPUTER_LEVELS.map((level) => [level, say(`levels.${level}`)])}
        />
      )}
      {partner === "readers" && <CrowdFields />}
      {way === "anyone" && !firstName && <NameField known="" />}
      {/* It stays in the form while it is hidden, so that what was chosen outlasts a look at another choice. */}
      <details class="terms" hidden={way === "anyone" || way === "device"}>
        <summary>{termsAsChosen(say, chosen)}</summary>
        <ClockAndColor
          usual={usual.clock}
          color={usual.color}
          isClockOptional
          offersQuick
          hidesClock={way === "readers"}
        />
        {!position && <Select label={say("home.odds")} name="odds" usual={usual.odds} options={odds} />}
        {(way === "friend" || way === "computer" || way === "readers") && <NameField known={firstName} />}
        {(way === "friend" || way === "readers") && (
          <Check label={say("site.listed")} checked={listed} onChange={setListed} />
        )}
      </details>
      <Button label={labels[way]} primary />
      <Alert text={action.error} />
      <div class="quiet-links">
        {way === "computer" && !position && <a href="/play">{say("newGame.practise")}</a>}
        {way === "anyone" && <a href="/challenge">{say("lobby.post")}</a>}
      </div>
    </form>
  );
}
