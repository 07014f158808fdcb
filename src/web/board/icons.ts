// The one family of icons, for the pages and the widget. Each is a stroke on a grid of 24.
import { svg } from "./dom.ts";

export const ICONS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  flip: "M8 20V4M4 8l4-4 4 4m4-4v16m-4-4 4 4 4-4",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  close: "m6 6 12 12M18 6 6 18",
  undo: "M4 4v5h5M4.5 9a8 8 0 1 1-.2 5",
  pen: "m4 20 1-5L16 4l4 4L9 19zm10-14 4 4",
  explore: "M12 21v-8L6 7V3m6 10 6-6V3M3 6l3-3 3 3m6 0 3-3 3 3",
  chat: "M4 5h16v11H11l-4 4v-4H4z",
  type: "M3 6h18v12H3zm5 8.5h8M7 10h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1",
  more: "M4 7h16M4 12h16M4 17h16",
  rules: "M9 9a3 3 0 1 1 4.6 2.5c-1 .7-1.6 1.3-1.6 2.5m0 3.5v.1M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20",
  history: "M4 4v5h5M4.5 9a8 8 0 1 1-.2 5M12 8v4.5l3 1.5",
  pause: "M9 6v12m6-12v12",
  person: "M12 4a4 4 0 0 0 0 8 4 4 0 0 0 0-8M4 21c1-8 15-8 16 0",
};

export type IconName = keyof typeof ICONS;

/** The stroke is in attributes, so that an icon needs no style sheet. */
export const ICON_LOOK = {
  class: "icon",
  viewBox: "0 0 24 24",
  width: 22,
  height: 22,
  fill: "none",
  stroke: "currentColor",
  "stroke-width": 1.8,
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
  "aria-hidden": "true",
} as const;

export const icon = (name: IconName): SVGElement => svg("svg", ICON_LOOK, svg("path", { d: ICONS[name] }));
