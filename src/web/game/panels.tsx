import type { JSX } from "preact";
import { MENU } from "../../text/game-menu.ts";
import { SITE } from "../../text/site.ts";
import { Dialog, lazy } from "../ui/controls.tsx";
import type { PanelProps } from "./panel-props.ts";

export const PANELS = {
  notifications: [
    MENU.notifications,
    lazy<PanelProps>(async () => (await import("./notifications.tsx")).Notifications),
  ],
  vacation: [MENU.vacation, lazy<PanelProps>(async () => (await import("./vacation.tsx")).Vacation)],
  privateLink: [MENU.privateLink, lazy<PanelProps>(async () => (await import("./private-link.tsx")).PrivateLink)],
  rename: [MENU.rename, lazy<PanelProps>(async () => (await import("./rename.tsx")).Rename)],
  manners: [MENU.manners, lazy<PanelProps>(async () => (await import("./manners.tsx")).Manners)],
  share: [SITE.share, lazy<PanelProps>(async () => (await import("./share.tsx")).Share)],
} as const;
export type Panel = keyof typeof PANELS;

export function OpenPanel({ panel, session, onClose }: PanelProps & { panel: Panel }): JSX.Element {
  const [title, Content] = PANELS[panel];
  return (
    <Dialog title={title} onClose={onClose}>
      <Content session={session} onClose={onClose} />
    </Dialog>
  );
}
