// Starts a page, and draws the header and the footer around it.

import { type JSX, render } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { NameIn } from "../../text/say.ts";
import { identity } from "../data/identity.ts";
import { language, loadLanguage, rememberLanguage, say } from "../data/language.ts";
import { currentTarget, prepareForOffline } from "../data/service-worker.ts";
import { startTab } from "../data/tabs.ts";
import type { Action } from "./action.tsx";
import { Alert, useAction } from "./action.tsx";
import { Question } from "./ask.tsx";
import { Icon } from "./controls.tsx";
import { ignoreDoubleTaps } from "./double-tap.ts";
import { keepFocus } from "./focus.ts";
import { useStore } from "./store.ts";

const SECTIONS = [
  ["home", "/"],
  ["learn", "/learn"],
  ["puzzle", "/puzzles"],
  ["analysis", "/analysis"],
] as const;
const FOOTER_PAGES = ["rules", "archive", "privacy"] as const;

/** A glance at a game should cost a phone no more than the game. */
const GAME_OFFLINE_DELAY = 10_000;

/** The build writes one link for each language, to this page's sentences in it. */
const TEXTS = [...document.querySelectorAll<HTMLLinkElement>("link[hreflang]")];

const addressOfText = (lang: string): string => TEXTS.find(({ hreflang }) => hreflang === lang)!.href;

function LanguageMenu({ action }: { action: Action }): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  // A reload would lose whatever is under way.
  async function choose(lang: string): Promise<void> {
    setChosen(lang);
    await loadLanguage(addressOfText(lang));
    rememberLanguage(say.lang);
    void prepareForOffline();
  }
  return (
    <select
      class="plain"
      aria-label={say("site.language")}
      value={(action.busy && chosen) || say.lang}
      onChange={({ currentTarget: { value } }) => action.run(() => choose(value))}
    >
      {TEXTS.map(({ hreflang, title }) => (
        <option key={hreflang} value={hreflang} lang={hreflang}>
          {title}
        </option>
      ))}
    </select>
  );
}

function Frame({ page, Page }: { page: NameIn<"pages">; Page: () => JSX.Element }): JSX.Element {
  const { lang } = useStore(language);
  const switching = useAction();
  const hasPlayer = "key" in useStore(identity);
  // It is set while drawing, so that a page's own effects can give a better title.
  useMemo(() => {
    document.documentElement.lang = lang;
    document.title = `${say(`pages.${page}`)} · Gounki`;
  }, [lang]);
  const current = (linked: string): "page" | undefined => (linked === page ? "page" : undefined);
  return (
    <>
      <header>
        <a href="/" class="brand" aria-label="Gounki">
          <img src="/icon.svg" alt="" width="24" height="24" /> <span>Gounki</span>
        </a>
        <nav aria-label={say("site.sections")}>
          {SECTIONS.map(([section, href]) => (
            <a key={section} href={href} aria-current={current(section)}>
              {say(`sections.${section}`)}
            </a>
          ))}
        </nav>
        {hasPlayer && (
          <a href="/history" class="settings" title={say("pages.history")} aria-current={current("history")}>
            <Icon name="history" />
            <span>{say("pages.history")}</span>
          </a>
        )}
        <a
          href="/me"
          class="settings"
          aria-label={say("pages.me")}
          title={say("pages.me")}
          aria-current={current("me")}
        >
          <Icon name="person" />
        </a>
      </header>
      <main>
        <Page />
      </main>
      <Question />
      <footer>
        <nav>
          {FOOTER_PAGES.map((other) => (
            <a key={other} href={`/${other}`} aria-current={current(other)}>
              {say(`pages.${other}`)}
            </a>
          ))}
          <a href="/reference/">{say("site.api")}</a>
          <LanguageMenu action={switching} />
        </nav>
        <Alert text={switching.error} />
        <p>{say("site.credit")}</p>
      </footer>
    </>
  );
}

/** The page is drawn once its sentences have come, and `prepare` is done. */
export function mount(page: NameIn<"pages">, Page: () => JSX.Element, prepare?: () => Promise<unknown>): void {
  // A pasted link that differs only after the # does not load the page by itself.
  addEventListener("hashchange", () => location.reload());
  startTab(() => location.replace("/"));
  // Not every browser tells the service worker when it rotates a subscription, so any visit renews it too.
  void currentTarget();

  function draw(): void {
    ignoreDoubleTaps();
    keepFocus();
    // A browser cannot point at a bad field that is folded away, and the form would seem to do nothing.
    addEventListener("invalid", ({ target }) => (target as Element).closest("details")?.setAttribute("open", ""), true);
    setTimeout(prepareForOffline, page === "game" ? GAME_OFFLINE_DELAY : 0);
    document.body.replaceChildren();
    render(<Frame page={page} Page={Page} />, document.body);
  }
  const showNotice = (): unknown => document.querySelector("main")!.removeAttribute("hidden");
  // The page's HTML has chosen the language, and asked for its file already.
  Promise.all([loadLanguage(addressOfText(document.documentElement.lang)), prepare?.()]).then(draw, showNotice);
}
