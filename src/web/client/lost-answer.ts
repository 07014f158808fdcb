// A request with no answer may have been carried out all the same. What the server now shows tells which.
import type { Route } from "../../api/index.ts";
import type { PlayerView } from "../../api/player.ts";
import { beginsWith } from "../../game/lines.ts";
import type { SentRequest } from "./api.ts";
import type { SessionState } from "./session-types.ts";

const OUTCOMES: Record<string, string> = { accept: "accepted", decline: "declined", withdraw: "withdrawn" };

const ownMessages = ({ me, seat }: SessionState): string[] =>
  seat?.messages.filter(({ by }) => by === me?.color).map(({ text }) => text) ?? [];

/** Whether the game or the seat shows a request's effect. When in doubt, it does not. */
export function seatShows({ route, params, body }: SentRequest, before: SessionState, after: SessionState): boolean {
  const { game, seat, me } = after;
  if (!game || !me || me.color !== before.me?.color) return false;
  const { color } = me;
  const sent = { ...params, ...Object(body) };
  const { offer, lastOffer, result } = game;
  const earlierOffers = [before.game?.offer?.id, before.game?.lastOffer?.id];
  const isArmed = (line: string[]): boolean => !!seat?.conditionals.some((armed) => beginsWith(armed, line));
  const effects: Partial<Record<Route, boolean>> = {
    "POST /api/games/{id}/moves": game.takebacks === sent.takebacks && game.moves[sent.ply] === sent.move,
    "POST /api/games/{id}/resign": result?.reason === "resignation" && result.winner !== color,
    "POST /api/games/{id}/abort": result?.reason === "aborted",
    "DELETE /api/games/{id}/invite": result?.reason === "aborted",
    "POST /api/games/{id}/invite": !!seat?.invite && seat.invite.url !== before.seat?.invite?.url,
    "POST /api/games/{id}/offers": [offer, lastOffer].some(
      (made) => made?.by === color && made.kind === sent.kind && !earlierOffers.includes(made.id),
    ),
    "POST /api/games/{id}/offers/{offer}/{answer}":
      !!lastOffer && lastOffer.id === sent.offer && lastOffer.outcome === OUTCOMES[sent.answer],
    "PUT /api/games/{id}/pause":
      !!game.pausedUntil[color] && game.pausedUntil[color] !== before.game?.pausedUntil[color],
    "DELETE /api/games/{id}/pause": !game.pausedUntil[color],
    "PUT /api/games/{id}/seat/name": game.players[color]?.name === sent.name?.trim(),
    "DELETE /api/games/{id}/seat/name": !game.players[color]?.name,
    "POST /api/games/{id}/seat/token": me.token !== before.me.token,
    "POST /api/games/{id}/messages": ownMessages(after).slice(ownMessages(before).length).includes(sent.text?.trim()),
    "PATCH /api/games/{id}/conditionals":
      game.ply === sent.ply && (sent.add ?? []).every(isArmed) && !sent.remove?.some(isArmed),
    "DELETE /api/games/{id}/webhook": seat?.webhook === null,
    "DELETE /api/games/{id}/email": seat?.email === null,
    "DELETE /api/games/{id}/push": seat?.push === null,
  };
  return effects[route] ?? false;
}

/** The same, for a change to the player. */
export function playerShows({ route, body }: SentRequest, player: PlayerView): boolean {
  const effects: Partial<Record<Route, boolean>> = {
    "PATCH /api/me": player.name === Object(body).name?.trim(),
    "DELETE /api/me/pause": player.vacation === null,
    "DELETE /api/me/webhook": player.webhook === null,
    "DELETE /api/me/email": player.email === null,
  };
  return effects[route] ?? false;
}
