import type { JSX } from "preact";
import type { Color } from "../../engine/index.ts";
import { hasMoved } from "../../game/match.ts";
import { allows } from "../../game/view.ts";
import { BOARD } from "../../text/board.ts";
import { MENU } from "../../text/game-menu.ts";
import { PLAY } from "../../text/game-page.ts";
import type { Phrase } from "../../text/phrase.ts";
import { SITE } from "../../text/site.ts";
import { styleSheet } from "../board/dom.ts";
import { toFragment } from "../client/address.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Dialog } from "../ui/controls.tsx";
import { HowToMove } from "../ui/how-to-move.tsx";
import css from "./menu.css";
import { PANELS, type Panel } from "./panels.tsx";
import type { Session } from "./session.ts";

document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(css)];

interface Props {
  session: Session;
  open: (panel: Panel) => void;
  close: () => void;
  /** Of the position on the board. */
  ply: number;
  orientation: Color;
  flip: () => void;
  confirms: boolean;
  setConfirms: (on: boolean) => void;
}

export function Menu({ session, open, close, ply, orientation, flip, confirms, setConfirms }: Props): JSX.Element {
  const { game, me, seat, changeGame } = session;
  const action = useAction(game.version);
  const playing = !!me && game.status === "playing";
  const panel = (name: Panel, count = 0): JSX.Element => (
    <Button label={say(PANELS[name][0]) + (count ? ` (${count})` : "")} onClick={() => open(name)} />
  );
  const command = (label: Phrase, work: () => Promise<void>, sure?: Phrase): JSX.Element => {
    async function send(): Promise<void> {
      if (sure && !confirm(say(sure))) return;
      await work();
      close();
      scrollTo(0, 0);
    }
    return <Button label={label} onClick={() => action.run(send)} />;
  };
  const offer = (kind: "draw" | "takeback"): Promise<void> =>
    changeGame((asSeat) => api("POST /api/games/{id}/offers", { ...asSeat, body: { kind } }));
  const abort = (): Promise<void> => changeGame((asSeat) => api("POST /api/games/{id}/abort", asSeat));
  const resign = (): Promise<void> => changeGame((asSeat) => api("POST /api/games/{id}/resign", asSeat));
  const replaceInvite = (): Promise<void> => session.changeSeat((asSeat) => api("POST /api/games/{id}/invite", asSeat));
  const cancelInvite = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/invite", asSeat));
  const blankName = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/seat/name", asSeat));
  function turnBoard(): void {
    flip();
    close();
  }
  return (
    <Dialog title={PLAY.more} onClose={close}>
      <Alert text={action.error} />
      <div class="options">
        {playing && command(MENU.draw, () => offer("draw"))}
        {playing &&
          allows(game, "takeback") &&
          hasMoved(game, me.color) &&
          command(MENU.takeback, () => offer("takeback"))}
        {playing && game.clock && allows(game, "vacation") && panel("vacation")}
      </div>
      <div class="options">
        <Button label={BOARD.flip} onClick={turnBoard} />
        {panel("share")}
        <a class="button" href={`/analysis${toFragment({ game: game.id, ply: String(ply), orientation })}`}>
          {say(SITE.analyse)}
        </a>
        <a class="button" href={`/api/games/${game.id}/record`} download>
          {say(SITE.download)}
        </a>
      </div>
      <div class="options">
        {seat && panel("notifications")}
        {me && panel("privateLink")}
        {me && panel("rename")}
        {seat && game.players.white && game.players.black && panel("manners")}
      </div>
      {me && <Check label={MENU.confirmMoves} checked={confirms} onChange={setConfirms} />}
      <HowToMove />
      <div class="options final">
        {playing && command(MENU.resign, resign, MENU.resignSure)}
        {playing && game.ply < 2 && allows(game, "abort") && command(MENU.abort, abort, MENU.abortSure)}
        {seat?.invite && command(MENU.replaceInvite, replaceInvite, MENU.replaceInviteSure)}
        {seat?.invite && command(MENU.cancelInvite, cancelInvite, MENU.abortSure)}
        {me && game.players[me.color]?.name && command(MENU.blankName, blankName, MENU.blankNameSure)}
      </div>
    </Dialog>
  );
}
