import type { JSX } from "preact";
import type { Color } from "../../engine/index.ts";
import { hasMoved } from "../../game/match.ts";
import { allows } from "../../game/view.ts";
import type { Key } from "../../text/say.ts";
import { api } from "../data/api.ts";
import { say } from "../data/language.ts";
import { confirmsMoves } from "../data/preferences.ts";
import type { Session } from "../data/session.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { toFragment } from "../ui/address.ts";
import { Button, Check, Dialog } from "../ui/controls.tsx";
import { HowToMove } from "../ui/help.tsx";
import { useStore } from "../ui/store.ts";

export const PANEL_TITLES = {
  notifications: "menu.notifications",
  vacation: "menu.vacation",
  privateLink: "menu.privateLink",
  rename: "menu.rename",
  moderation: "menu.moderation",
  share: "site.share",
} as const;
export type Panel = keyof typeof PANEL_TITLES;

interface Props {
  session: Session;
  open: (panel: Panel) => void;
  close: () => void;
  /** The ply of the position on the board. */
  ply: number;
  orientation: Color;
  flip: () => void;
}

export function Menu({ session, open, close, ply, orientation, flip }: Props): JSX.Element {
  const { game, me, seat, changeGame } = session;
  const action = useAction(game.version);
  const confirms = useStore(confirmsMoves) ?? true;
  const playing = !!me && game.status === "playing";
  const panel = (name: Panel): JSX.Element => <Button label={say(PANEL_TITLES[name])} onClick={() => open(name)} />;
  const command = (label: Key, work: () => Promise<void>, sure?: Key): JSX.Element => {
    async function send(): Promise<void> {
      if (sure && !confirm(say(sure))) return;
      await work();
      close();
      scrollTo(0, 0);
    }
    return <Button label={say(label)} onClick={() => action.run(send)} />;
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
    <Dialog title={say("gamePage.more")} onClose={close}>
      <Alert text={action.error} />
      <div class="options">
        {playing && command("menu.draw", () => offer("draw"))}
        {playing &&
          allows(game, "takeback") &&
          hasMoved(game, me.color) &&
          command("menu.takeback", () => offer("takeback"))}
        {playing && game.clock && allows(game, "vacation") && panel("vacation")}
      </div>
      <div class="options">
        <Button label={say("board.flip")} onClick={turnBoard} />
        {panel("share")}
        <a class="button" href={`/analysis${toFragment({ game: game.id, ply: String(ply), orientation })}`}>
          {say("site.analyse")}
        </a>
        <a class="button" href={`/api/games/${game.id}/record`} download>
          {say("site.download")}
        </a>
      </div>
      <div class="options">
        {seat && panel("notifications")}
        {me && panel("privateLink")}
        {me && panel("rename")}
        {seat && game.players.white && game.players.black && panel("moderation")}
      </div>
      {me && <Check label={say("menu.confirmMoves")} checked={confirms} onChange={confirmsMoves.save} />}
      <HowToMove />
      <div class="options final">
        {playing && command("menu.resign", resign, "menu.resignSure")}
        {playing && game.ply < 2 && allows(game, "abort") && command("menu.abort", abort, "menu.abortSure")}
        {seat?.invite && command("menu.replaceInvite", replaceInvite, "menu.replaceInviteSure")}
        {seat?.invite && command("menu.cancelInvite", cancelInvite, "menu.abortSure")}
        {me && game.players[me.color]?.name && command("menu.blankName", blankName, "menu.blankNameSure")}
      </div>
    </Dialog>
  );
}
