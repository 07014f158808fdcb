import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Game, SeatView } from "../../api/index.ts";
import { COLORS } from "../../engine/index.ts";
import { gameAsSeen } from "../../game/avoidance.ts";
import { isTurnOf } from "../../game/view.ts";
import { ApiError, describeError } from "../data/errors.ts";
import { myGames } from "../data/games.ts";
import { say } from "../data/language.ts";
import { lastGamePath } from "../data/preferences.ts";
import { networkEffects } from "../data/seat-access.ts";
import type { SessionStore } from "../data/session.ts";
import { openSession } from "../data/session.ts";
import type { KnownGame } from "../data/stored-shapes.ts";
import type { OpenedInvite } from "../game/join.tsx";
import { openInvite } from "../game/join.tsx";
import { Expected, LastKnown } from "../game/last-known.tsx";
import { Table } from "../game/table.tsx";
import { setFragment, toFragment, tokenInFragment } from "../ui/address.ts";
import { mount } from "../ui/mount.tsx";
import { useStore } from "../ui/store.ts";

/** A network can be silent without ever failing, so after this long the last known position is shown. */
const SILENCE = 5000;

const id = location.pathname.split("/")[2] || "unknown";

function startGame(): SessionStore & { invite: OpenedInvite | undefined } {
  const effects = { ...networkEffects(id, location.origin), showToken: (seat?: string) => setFragment({ seat }) };
  const color = COLORS.find((side) => side === tokenInFragment("color"));
  const session = openSession(id, { token: tokenInFragment("seat"), color }, effects);
  return { ...session, invite: openInvite(id, session.actions.showGame) };
}

/** Once a room is erased there is no seat, and only the player's list has the names as they may see them. */
function asSeen(game: Game, seat: SeatView | undefined, listed: KnownGame | undefined): Game {
  if (seat) return gameAsSeen(game, seat.color, { mutedAs: seat.opponentMutedAs, blocked: seat.opponentBlocked });
  return listed?.game.version === game.version ? { ...game, players: listed.game.players } : game;
}

function GamePage(): JSX.Element {
  const [{ state: store, actions, invite }] = useState(startGame);
  const state = useStore(store);
  const { game, me, seat, isLinkUnchecked, isSpectator, online, closure, gone, warning } = state;
  const { mutes, games } = useStore(myGames);
  const listed = games.find((known) => known.game.id === id);
  const [isSlow, setSlow] = useState(false);
  useEffect(() => void setTimeout(setSlow, SILENCE, true), []);
  const isSeated = !!game && !isLinkUnchecked && !!me;
  useEffect(() => {
    if (isSeated || invite)
      lastGamePath.save(location.pathname + toFragment({ invite: isSeated ? "" : invite?.token }));
  }, [isSeated]);

  const whyOffline = closure ? describeError(say, new ApiError(closure)) : say("waiting.offline");
  if (gone) {
    return (
      <div class="column">
        <h1>{describeError(say, gone)}</h1>
        <a href="/">{say("site.home")}</a>
      </div>
    );
  }
  // A name that its player has muted must not show for even a moment.
  const mayBeMuted = mutes && !seat && !isSpectator;
  if (game && !isLinkUnchecked && !mayBeMuted) {
    const alerts = [
      warning && describeError(say, warning),
      online ? state.isLagging && !game.result && say("gamePage.lagging") : whyOffline,
    ];
    return (
      <Table session={{ ...state, ...actions, game: asSeen(game, seat, listed) }} invite={invite} alerts={alerts} />
    );
  }
  if (isSlow || !online) return <LastKnown id={id} why={online ? say("site.loading") : whyOffline} />;
  if (listed && !listed.lost && isTurnOf(listed.game, listed.color)) return <Expected known={listed} />;
  return (
    <div class="column">
      <h1>{say("site.loading")}</h1>
    </div>
  );
}

mount("game", GamePage);
