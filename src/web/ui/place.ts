// Back returns to a page of lists as it was left. A browser cannot do that, since the lists come after the page.

import { leftPlaces } from "../data/preferences.ts";

const PLACES_KEPT = 4;

const address = (): string => location.pathname + location.hash;

function placeToReturnTo(): { scroll: number; lists: Record<string, unknown> } | undefined {
  const { type } = performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming;
  const places = leftPlaces.get() ?? [];
  // A change after the # reloads the page, whereas the reader's own reload asks for news.
  const isBack = type === "back_forward" || (type === "reload" && places.at(-1)?.address !== address());
  return isBack ? places.find((place) => place.address === address()) : undefined;
}

const returned = placeToReturnTo();
const lists: Record<string, unknown> = {};

/** What was kept of a list, if the reader has come back to it. */
export const keptList = <List>(name: string): List | undefined => returned?.lists[name] as List | undefined;

export function keepList(name: string, list: unknown): void {
  lists[name] = list;
}

/** A page calls this once it has drawn what was kept. */
export function keepPlace(): void {
  if (returned) scrollTo(0, returned.scroll);
  // By the time that the page is left, the address and the scroll may be those of the next.
  function save(): void {
    const place = { address: address(), scroll: scrollY, lists };
    leftPlaces.update((places = []) =>
      [...places.filter((old) => old.address !== place.address), place].slice(-PLACES_KEPT),
    );
  }
  save();
  addEventListener("click", save, true);
  addEventListener("change", save);
}
