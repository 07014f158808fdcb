import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import type { Browser } from "./browsers.ts";
import { startSession } from "./webdriver.ts";

const SCREENSHOTS = resolve("node_modules/.cache/other-browsers");

/** Runs in the page: the first visible match whose name holds a text, inside a widget or not. */
const FIND = `
  const [selector, text] = arguments;
  const roots = [document, ...[...document.querySelectorAll("gounki-board")].flatMap((board) => board.shadowRoot ?? [])];
  const nameOf = (element) => element.getAttribute("aria-label") ?? element.labels?.[0]?.innerText ?? element.innerText;
  return roots
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .find((element) => element.checkVisibility() && !element.disabled && nameOf(element).includes(text));`;

/** Runs in the page. WebDriver has no way to listen before it loads, so a fault at that time shows as a missing control. */
const WATCH = `
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective + " " + event.blockedURI));`;

/** A person at a browser. The test fails if a page throws, breaks its Content-Security-Policy or scrolls sideways. */
export async function visitor(browser: Browser) {
  const send = await startSession(browser);
  const evaluate = (script: string, ...args) => send("POST", "/execute/sync", { script, args });
  await send("POST", "/window/rect", { width: 500, height: 900 });
  rmSync(`${SCREENSHOTS}/${browser.name}-failure.png`, { force: true });

  async function photograph(name: string) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    writeFileSync(`${SCREENSHOTS}/${browser.name}-${name}.png`, await send("GET", "/screenshot"), "base64");
  }
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await photograph("failure");
  });

  /** Tries again until the element is there and the action is taken, since a page may redraw in between. */
  const withElement = (selector: string, text: string, act = async (_path: string) => undefined) =>
    vi.waitFor(
      async () => {
        const element = await evaluate(FIND, selector, text);
        if (!element) throw new Error(`No ${selector} says "${text}". See ${SCREENSHOTS}`);
        return act(`/element/${Object.values(element)[0]}`);
      },
      { timeout: 40_000, interval: 100 },
    );
  const click = (selector: string, text = "") =>
    withElement(selector, text, (path) => send("POST", `${path}/click`, {}));
  const press = (name: string) => click("button", name);

  return {
    press,
    sees: (selector: string, text = "") => withElement(selector, text),
    fill: (label: string, text: string) =>
      withElement("input, textarea", label, (path) => send("POST", `${path}/value`, { text })),
    read: (label: string) => withElement("input, textarea", label, (path) => send("GET", `${path}/property/value`)),
    async open(url: string) {
      await send("POST", "/url", { url });
      await evaluate(WATCH);
    },
    async enter(move: string) {
      const [from, ...steps] = move.match(/[a-h][1-8]/g)!;
      await click(`.movable[data-cell="${from}"]`);
      if (move.includes("*")) await press("Deploy");
      for (const step of steps) await click(`.open[data-cell="${step}"]`);
    },
    /** Ends the visit to a page, and keeps a picture of it. */
    async inspect(name: string) {
      await photograph(name);
      const found = await evaluate(`
        const { scrollWidth, clientWidth } = document.documentElement;
        return { faults: window.faults, overflow: scrollWidth - clientWidth };`);
      expect(found, name).toEqual({ faults: [], overflow: 0 });
    },
  };
}
