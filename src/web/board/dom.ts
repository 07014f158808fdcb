import { elementOf, type Shape } from "../../picture/shapes.ts";

/** What an element holds. */
export type Content = (Node | string)[];

type Attributes = Record<string, string | number | boolean | undefined>;

export function setAttributes<Target extends Element>(element: Target, attributes: Attributes): Target {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/** Children go in as text or nodes, never as markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Content
): HTMLElementTagNameMap[Tag] {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Content): SVGElement {
  const element = setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

export const paint = (shapes: readonly Shape[]): SVGElement[] => shapes.map((shape) => svg(...elementOf(shape)));

export function button(face: string | Node, action: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, face);
  element.onclick = action;
  return element;
}

/** A constructed sheet passes a Content-Security-Policy that would stop a style element. */
export function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** Redraws a container. If the focus was in it, it goes to what the first fitting selector finds. */
export function refill(container: HTMLElement, children: Content, ...selectors: string[]): void {
  const focused = container.matches(":focus-within");
  container.replaceChildren(...children);
  const found = focused ? selectors.flatMap((selector) => container.querySelector<HTMLElement>(selector) ?? []) : [];
  found[0]?.focus({ preventScroll: true });
}

export function download(name: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
