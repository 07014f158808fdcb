import type { JSX } from "preact";
import type { Color } from "../../../engine/index.ts";
import { hasMoved } from "../../../game/match.ts";
import { recordOf } from "../../../game/record.ts";
import type { Key } from "../../../text/say.ts";
import { download } from "../../board/dom.ts";
import { api } from "../../data/api.ts";
import { say } from "../../data/language.ts";
import { confirmsMoves, playsSounds } from "../../data/preferences.ts";
import type { Session } from "../../data/session.ts";
import type { Action } from "../../ui/action.tsx";
import { toFragment } from "../../ui/address.ts";
import { useContact } from "../../ui/contact.tsx";
import { Button, Check } from "../../ui/controls.tsx";
import { HowToMove } from "../../ui/help.tsx";
import { useStore } from "../../ui/store.ts";
import { playSound } from "../sound.ts";
import { PANEL_TITLES, type Panel } from "./titles.ts";

export interface MenuProps {
  session: Session;
  /** The page's own, so that a command shows its progress and its error once the menu has closed. */
  action: Action;
  open: (panel: Panel) => void;
  close: () => void;
  /** The ply of the position on the board. */
  ply: number;
  orientation: Color;
  flip: () => void;
}

export function Menu({ session, action, open, close, ply, orientation, flip }: MenuProps): JSX.Element {
  const { game, me, seat, changeGame } = session;
  const confirms = useStore(confirmsMoves) ?? true;
  const hasSound = useStore(playsSounds) ?? (!!game.quick && !!me);
  const contact = useContact();
  const playing = !!me && game.status === "playing";
  const panel = (name: Panel): JSX.Element => <Button label={say(PANEL_TITLES[name])} onClick={() => open(name)} />;
  const command = (label: Key, work: () => Promise<void>, sure?: Key): JSX.Element => {
    function send(): void {
      if (sure && !confirm(say(sure))) return;
      void action.run(work);
      close();
      scrollTo(0, 0);
    }
    return <Button label={say(label)} onClick={send} />;
  };
  const offer = (kind: "draw" | "takeback"): Promise<void> =>
    changeGame((asSeat) => api("POST /api/games/{id}/offers", { ...asSeat, body: { kind } }));
  const abort = (): Promise<void> => changeGame((asSeat) => api("POST /api/games/{id}/abort", asSeat));
  const resign = (): Promise<void> => changeGame((asSeat) => api("POST /api/games/{id}/resign", asSeat));
  const replaceInvite = (): Promise<void> => session.changeSeat((asSeat) => api("POST /api/games/{id}/invite", asSeat));
  const cancelInvite = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/invite", asSeat));
  const blankName = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/seat/name", asSeat));
  function setSound(isOn: boolean): void {
    playsSounds.save(isOn);
    if (isOn) playSound("move");
  }
  /** The public record has a muted opponent's present name. */
  function keepMutedName(event: Event): void {
    if (!seat?.opponentMuted) return;
    event.preventDefault();
    download(`gounki-${game.id}.pgn`, recordOf(game, `${location.origin}/g/${game.id}`));
  }
  function turnBoard(): void {
    flip();
    close();
  }
  return (
    <>
      <div class="options">
        {playing && command("menu.draw", () => offer("draw"))}
        {playing &&
          game.rules.takeback &&
          hasMoved(game, me.color) &&
          command("menu.takeback", () => offer("takeback"))}
        {playing && game.clock && game.rules.vacation && panel("vacation")}
      </div>
      <div class="options">
        <Button label={say("board.flip")} onClick={turnBoard} />
        {panel("share")}
        <a class="button" href={`/analysis${toFragment({ game: game.id, ply: String(ply), orientation })}`}>
          {say("site.analyse")}
        </a>
        <a class="button" href={`/api/games/${game.id}/record`} download onClick={keepMutedName}>
          {say("site.download")}
        </a>
      </div>
      <div class="options">
        {seat && panel("notifications")}
        {seat && game.players.white && game.players.black && panel("moderation")}
        {contact && panel("report")}
      </div>
      {me && !game.quick && <Check label={say("menu.confirmMoves")} checked={confirms} onChange={confirmsMoves.save} />}
      <Check label={say("menu.sound")} checked={hasSound} onChange={setSound} />
      <HowToMove />
      {me && (
        <details>
          <summary>{say("menu.thisSeat")}</summary>
          <div class="options">
            {panel("privateLink")}
            {panel("rename")}
            {game.players[me.color]?.name && command("menu.blankName", blankName, "menu.blankNameSure")}
          </div>
        </details>
      )}
      <div class="options final">
        {playing && command("menu.resign", resign, "menu.resignSure")}
        {playing && game.ply < 2 && game.rules.abort && command("menu.abort", abort, "menu.abortSure")}
        {seat?.invite && command("menu.replaceInvite", replaceInvite, "menu.replaceInviteSure")}
        {seat?.invite && command("menu.cancelInvite", cancelInvite, "menu.abortSure")}
      </div>
    </>
  );
}
