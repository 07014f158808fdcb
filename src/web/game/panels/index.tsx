// The menu, and what it opens.

import type { JSX } from "preact";
import type { Session } from "../../data/session.ts";
import { Contact } from "../../ui/contact.tsx";
import { RulesInShort } from "../../ui/help.tsx";
import { GameSettings, Menu, type MenuProps } from "./menu.tsx";
import { Moderation } from "./moderation.tsx";
import { Notifications } from "./notifications.tsx";
import { PrivateLink } from "./private-link.tsx";
import { Rename } from "./rename.tsx";
import { Share } from "./share.tsx";
import type { Panel } from "./titles.ts";
import { GameVacation } from "./vacation.tsx";

const PANELS: Record<
  Exclude<Panel, "menu" | "share" | "settings">,
  (props: { session: Session; onClose: () => void }) => JSX.Element | null
> = {
  notifications: Notifications,
  vacation: GameVacation,
  privateLink: PrivateLink,
  rename: Rename,
  moderation: Moderation,
  report: Contact,
  rules: RulesInShort,
};

export function PanelContent({ panel, ...props }: { panel: Panel } & MenuProps): JSX.Element {
  if (panel === "menu") return <Menu {...props} />;
  if (panel === "settings") return <GameSettings {...props} />;
  if (panel === "share") return <Share {...props} />;
  const Content = PANELS[panel];
  return <Content session={props.session} onClose={props.close} />;
}
