const isUsable = (element: HTMLElement): boolean =>
  element.getClientRects().length > 0 && !element.matches(":disabled");

/**
 * When the focused control goes away, the focus waits on the nearest thing around it, from where Tab goes on. It is
 * not given to the next button, which a second Enter would press. A text box that comes back takes it again.
 */
export function keepFocus(): void {
  /** The last control to have the focus, then its ancestors. */
  let path: HTMLElement[] = [];
  let waitingOn: HTMLElement | undefined;

  addEventListener("focusin", (event) => {
    if (event.target === waitingOn) return;
    waitingOn = undefined;
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  });

  function restore(): void {
    const [control] = path;
    const { activeElement, body } = document;
    if (!control || ![body, control, waitingOn].includes(activeElement as HTMLElement)) return;
    if (activeElement === waitingOn) {
      const label = control.getAttribute("aria-label");
      const boxes = [...document.querySelectorAll("input")];
      boxes.find((box) => label && box.getAttribute("aria-label") === label)?.focus({ preventScroll: true });
    } else if (!isUsable(control)) {
      const around = path.find(isUsable);
      waitingOn = around?.querySelector<HTMLElement>(":scope>summary,h1") ?? around;
      if (waitingOn && waitingOn.tabIndex < 0) waitingOn.tabIndex = -1;
      waitingOn?.focus({ preventScroll: true });
    }
  }

  const changes = { subtree: true, childList: true, attributeFilter: ["disabled", "hidden", "open"] };
  new MutationObserver(restore).observe(document.body, changes);
}
