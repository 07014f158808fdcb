import { styleSheet } from "../board/dom.ts";
import { mount } from "../ui/mount.tsx";
import css from "./study.css";

/** Mounts a page with the styles that only the study pages need. */
export const mountStudy: typeof mount = (page, Page) => {
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(css)];
  mount(page, Page);
};
