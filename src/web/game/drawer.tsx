import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** What a tool opens under the board. Once its content has loaded, it comes into view and its box takes the focus. */
export function Drawer({ children }: { children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const drawer = element.current!;
    const observer = new ResizeObserver(() => {
      if (!drawer.hasChildNodes()) return;
      observer.disconnect();
      drawer.scrollIntoView({ block: "nearest" });
      // A phone's keyboard would cover the messages that were opened to be read.
      drawer.querySelector<HTMLElement>(matchMedia("(hover: none)").matches ? "[role=log], input" : "input")?.focus();
    });
    observer.observe(drawer);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element} class="drawer">
      {children}
    </div>
  );
}
