import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** While `holds()`, scrolls so that whatever appears above an element does not move it under a finger. */
export function useSteady(element: RefObject<HTMLElement | null>, holds: () => boolean): void {
  useEffect(() => {
    const topNow = (): number => element.current?.getBoundingClientRect().top ?? 0;
    let top = topNow();
    const note = (): void => {
      top = topNow();
    };
    const observer = new ResizeObserver(() => {
      if (holds()) scrollBy(0, topNow() - top);
      note();
    });
    observer.observe(document.querySelector("main")!);
    addEventListener("scroll", note);
    return () => {
      observer.disconnect();
      removeEventListener("scroll", note);
    };
  }, []);
}
