import { html } from "../board/dom.ts";
import { lastTap } from "../data/preferences.ts";
import type { Tap } from "../data/stored-shapes.ts";

/** The usual limit between the two halves of a double click. */
const DOUBLE_TAP_TIME = 500;
const CONTROLS = "button,a,summary,.check";
/** The board and the stepper, where quick taps are meant. */
const REPEATING = "[data-cell],.sign";

/**
 * One tap is one action. For a moment after a control is tapped, an unseen cover the size of a fingertip lies on that
 * spot, so a second tap reaches neither the control nor whatever has taken its place.
 */
export function ignoreDoubleTaps(): void {
  const cover = html("div");
  let covering: Animation | undefined;
  // It would take the focus away.
  cover.onmousedown = (event) => event.preventDefault();
  cover.onclick = (event) => event.stopPropagation();

  function place(): void {
    // Nothing outside a modal dialog can lie over it. Of two, the later is on top.
    const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
    if (covering && cover.parentNode !== parent) parent.append(cover);
  }

  function coverSpot({ x, y, at }: Tap): void {
    cover.style.cssText = `position:fixed;z-index:99;margin:-20px;padding:20px;cursor:pointer;touch-action:manipulation;-webkit-tap-highlight-color:transparent;left:${x}px;top:${y}px`;
    covering?.cancel();
    covering = cover.animate(null, Math.max(at + DOUBLE_TAP_TIME - Date.now(), 0));
    covering.onfinish = () => {
      covering = undefined;
      cover.remove();
    };
    place();
  }

  function onClick(event: MouseEvent): void {
    const { x, y, detail } = event;
    const control = (event.composedPath()[0] as Element).closest(CONTROLS);
    // A click with no count comes from the keyboard.
    if (!detail || !control || control.matches(REPEATING)) return;
    const tap = { x, y, at: Date.now() };
    coverSpot(tap);
    if (control.matches("a")) lastTap.save(tap);
  }

  // The next page may be there before the second tap.
  const last = lastTap.get();
  if (last && Math.abs(Date.now() - last.at) < DOUBLE_TAP_TIME) coverSpot(last);
  addEventListener("click", onClick, true);
  new MutationObserver(place).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
}
