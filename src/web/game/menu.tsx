import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasMoved } from "../../game/match.ts";
import { MENU, OFFERS } from "../../text/game-page.ts";
import type { Phrase } from "../../text/phrase.ts";
import { SITE } from "../../text/site.ts";
import { toFragment } from "../client/address.ts";
import { api } from "../client/api.ts";
import { say } from "../client/language.ts";
import { enableEmail, useEmailCheck } from "../notifications/email.ts";
import { Alert, useAction } from "../ui/action.tsx";
import { Button, Check, Dialog, lazy } from "../ui/controls.tsx";
import { useStored } from "../ui/stored.ts";
import { seatAsOwner } from "./channel-owner.ts";
import type { Session } from "./session.ts";

type PanelProps = { session: Session };

const PANELS = {
  notifications: [
    MENU.notifications,
    lazy<PanelProps>(async () => (await import("./notifications.tsx")).Notifications),
  ],
  conditionals: [MENU.conditionals, lazy<PanelProps>(async () => (await import("./conditionals.tsx")).Conditionals)],
  vacation: [MENU.vacation, lazy<PanelProps>(async () => (await import("./vacation.tsx")).Vacation)],
  privateLink: [MENU.privateLink, lazy<PanelProps>(async () => (await import("./private-link.tsx")).PrivateLink)],
  share: [SITE.share, lazy<PanelProps>(async () => (await import("./share.tsx")).Share)],
} as const;
export type Panel = keyof typeof PANELS;

export function OpenPanel({
  panel,
  session,
  onClose,
}: PanelProps & { panel: Panel; onClose: () => void }): JSX.Element {
  const [title, Content] = PANELS[panel];
  return (
    <Dialog title={title} onClose={onClose}>
      <Content session={session} />
    </Dialog>
  );
}

type MenuProps = PanelProps & { open: (panel: Panel) => void };

/** Offered at the start of a game, and again if a channel fails or an address waits to be confirmed. */
export function NotifyPrompt({ session, open }: MenuProps): JSX.Element | null {
  const { game, seat } = session;
  const action = useAction();
  const [stored] = useStored("email");
  const owner = seat && !game.result ? seatAsOwner(session, seat) : undefined;
  const isEarly = game.ply <= 3;
  const known = seat?.canEmail ? stored : undefined;
  useEmailCheck(isEarly && known && seat?.email ? owner?.checkEmail : undefined);
  if (!owner) return null;
  const { webhook, email, push } = owner.channels;
  const channels = [webhook, email, push];
  const show = (): void => open("notifications");
  if (channels.some((channel) => channel?.last?.ok === false)) {
    return <Button label={MENU.channelDown} onClick={show} />;
  }
  if (email && !email.confirmed) {
    return (
      <>
        <p>{say(MENU.unconfirmed, { address: email.address })}</p>
        <Button label={MENU.resendOrEdit} onClick={show} />
      </>
    );
  }
  if (!isEarly) return null;
  const address = email?.address ?? known?.address;
  const toggle = (on: boolean): unknown =>
    action.run(() => (on ? enableEmail(owner, address!) : owner.remove("email")));
  return (
    <>
      {!channels.some(Boolean) && <Button label={MENU.tellMe} onClick={show} />}
      {known && <Check label={say(MENU.mailMe, { address: address! })} checked={!!email} onChange={toggle} />}
      <Alert text={action.error} />
    </>
  );
}

export function Menu({
  session,
  open,
  ply,
  confirms,
  setConfirms,
}: MenuProps & { ply: number; confirms: boolean; setConfirms: (on: boolean) => void }): JSX.Element {
  const { game, me, seat, changeGame } = session;
  const action = useAction(game.version);
  const [expanded, setExpanded] = useState(false);
  const playing = !!me && game.status === "playing";
  const panel = (name: Panel, count = 0): JSX.Element => (
    <Button label={say(PANELS[name][0]) + (count ? ` (${count})` : "")} onClick={() => open(name)} />
  );
  const command = (label: Phrase, work: () => Promise<void>, sure?: Phrase): JSX.Element => {
    async function send(): Promise<void> {
      if (sure && !confirm(say(sure))) return;
      await work();
      setExpanded(false);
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
  return (
    <details open={expanded} onToggle={(event) => setExpanded(event.currentTarget.open)}>
      <summary>{say(MENU.more)}</summary>
      <div class="menu">
        {panel("share")}
        {me && panel("privateLink")}
        {seat && panel("notifications")}
        {playing && panel("conditionals", seat?.conditionals.length)}
        {playing && game.clock && panel("vacation")}
        {playing && command(OFFERS.draw, () => offer("draw"))}
        {playing && hasMoved(game, me.color) && command(OFFERS.takeback, () => offer("takeback"))}
        {playing && game.ply < 2 && command(MENU.abort, abort, MENU.abortSure)}
        {playing && command(MENU.resign, resign, MENU.resignSure)}
        {seat?.invite && command(MENU.replaceInvite, replaceInvite, MENU.replaceInviteSure)}
        {seat?.invite && command(MENU.cancelInvite, cancelInvite, MENU.abortSure)}
        {me && game.players[me.color]?.name && command(MENU.blankName, blankName, MENU.blankNameSure)}
        <a class="button" href={`/analysis${toFragment({ game: game.id, ply: String(ply) })}`}>
          {say(SITE.analyse)}
        </a>
        <a class="button" href={`/api/games/${game.id}/record`} download>
          {say(SITE.download)}
        </a>
      </div>
      {me && <Check label={MENU.confirmMoves} checked={confirms} onChange={setConfirms} />}
      <Alert text={action.error} />
    </details>
  );
}
