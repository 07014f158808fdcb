// The menu "More", and the settings of one game behind it.

import type { JSX } from "preact";
import type { Color } from "../../../engine/index.ts";
import { COLORS } from "../../../engine/index.ts";
import { hasMoved } from "../../../game/match.ts";
import type { Key } from "../../../text/say.ts";
import { api } from "../../data/api.ts";
import { say } from "../../data/language.ts";
import type { Session } from "../../data/session.ts";
import type { Action } from "../../ui/action.tsx";
import { toFragment } from "../../ui/address.ts";
import { askFirst } from "../../ui/ask.tsx";
import { useContact } from "../../ui/contact.tsx";
import { Button } from "../../ui/controls.tsx";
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

interface Items {
  panel(name: Panel): JSX.Element;
  /** With `sure`, it asks that question first. */
  command(label: Key, work: () => Promise<void>, sure?: Key): JSX.Element;
}

const itemsOf = ({ action, open, close }: MenuProps): Items => ({
  panel: (name) => <Button label={say(PANEL_TITLES[name])} onClick={() => open(name)} />,
  command(label, work, sure) {
    async function send(): Promise<void> {
      if (sure && !(await askFirst(say(sure), say(label)))) return;
      void action.run(work);
      close();
      scrollTo(0, 0);
    }
    return <Button label={say(label)} onClick={send} />;
  },
});

export function Menu(props: MenuProps): JSX.Element {
  const { session, close, ply, orientation, flip } = props;
  const { game, me, seat, changeGame } = session;
  const { panel, command } = itemsOf(props);
  const contact = useContact();
  const playing = !!me && game.status === "playing";
  const offer = (kind: "draw" | "takeback"): Promise<void> =>
    changeGame((asSeat) => api("POST /api/games/{id}/offers", { ...asSeat, body: { kind } }));
  const abort = (): Promise<void> => changeGame((asSeat) => api("POST /api/games/{id}/abort", asSeat));
  const resign = (): Promise<void> => changeGame((asSeat) => api("POST /api/games/{id}/resign", asSeat));
  const replaceInvite = (): Promise<void> => session.changeSeat((asSeat) => api("POST /api/games/{id}/invite", asSeat));
  const cancelInvite = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/invite", asSeat));
  const canAbort = game.ply < 2 && game.rules.abort;
  function turnBoard(): void {
    flip();
    close();
  }
  return (
    <>
      <div class="options">
        {playing && !game.crowd && command("menu.draw", () => offer("draw"))}
        {playing &&
          game.rules.takeback &&
          hasMoved(game, me.color) &&
          command("menu.takeback", () => offer("takeback"))}
      </div>
      <div class="options">
        <Button label={say("board.flip")} onClick={turnBoard} />
        {panel("share")}
        {(!me || game.result) && (
          <a class="button" href={`/analysis${toFragment({ game: game.id, ply: String(ply), orientation })}`}>
            {say("site.analyse")}
          </a>
        )}
        {seat && panel("notifications")}
        {me ? panel("settings") : contact && panel("report")}
      </div>
      <div class="options final">
        {playing && command("menu.resign", resign, "menu.resignSure")}
        {playing && canAbort && command("menu.abort", abort, "menu.abortSure")}
        {seat?.invite && command("menu.replaceInvite", replaceInvite, "menu.replaceInviteSure")}
        {seat?.invite && command("menu.cancelInvite", cancelInvite, "menu.abortSure")}
      </div>
    </>
  );
}

export function GameSettings(props: MenuProps): JSX.Element {
  const { game, me, seat, changeGame } = props.session;
  const { panel, command } = itemsOf(props);
  const contact = useContact();
  const blankName = (): Promise<void> => changeGame((asSeat) => api("DELETE /api/games/{id}/seat/name", asSeat));
  const arePeople = !game.crowd && COLORS.every((color) => game.players[color] && !game.players[color].computer);
  return (
    <>
      <div class="options">
        {game.status === "playing" && game.clock && game.rules.vacation && panel("vacation")}
        {panel("privateLink")}
        {panel("rename")}
        {game.players[me!.color]?.name && command("menu.blankName", blankName, "menu.blankNameSure")}
      </div>
      <div class="options">
        {seat && arePeople && panel("moderation")}
        {contact && panel("report")}
      </div>
    </>
  );
}
