// What the menu opens.

import type { JSX } from "preact";
import type { Session } from "../../data/session.ts";
import type { Panel } from "../menu.tsx";
import { Moderation } from "./moderation.tsx";
import { Notifications } from "./notifications.tsx";
import { PrivateLink } from "./private-link.tsx";
import { Rename } from "./rename.tsx";
import { Share } from "./share.tsx";
import { GameVacation } from "./vacation.tsx";

const PANELS: Record<Panel, (props: { session: Session; onClose: () => void }) => JSX.Element | null> = {
  notifications: Notifications,
  vacation: GameVacation,
  privateLink: PrivateLink,
  rename: Rename,
  moderation: Moderation,
  share: Share,
};

export function PanelContent({
  panel,
  ...props
}: {
  panel: Panel;
  session: Session;
  onClose: () => void;
}): JSX.Element {
  const Content = PANELS[panel];
  return <Content {...props} />;
}
