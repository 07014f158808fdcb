export const PANEL_TITLES = {
  menu: "gamePage.more",
  notifications: "menu.notifications",
  vacation: "menu.vacation",
  privateLink: "menu.privateLink",
  rename: "menu.rename",
  moderation: "menu.moderation",
  report: "moderation.report",
  settings: "menu.thisGame",
  rules: "site.rules",
  share: "site.share",
} as const;
export type Panel = keyof typeof PANEL_TITLES;
