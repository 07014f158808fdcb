import { type JSX, render } from "preact";
import { nextLanguage } from "../../text/phrase.ts";
import { PAGE_TITLES, SITE } from "../../text/site.ts";
import { leaveWhenForgotten } from "../client/forgetting.ts";
import { lang, say, switchLanguage } from "../client/language.ts";
import { prepareForOffline } from "../client/offline.ts";
import { currentTarget } from "../client/push-device.ts";
import { ignoreDoubleTaps } from "./double-tap.ts";
import { keepFocus } from "./focus.ts";

const SECTIONS = ["learn", "rules", "play", "two", "puzzles", "analysis", "archive", "privacy"] as const;

export function mount(page: keyof typeof PAGE_TITLES, Page: () => JSX.Element): void {
  // A pasted link that differs only after the # does not load the page by itself.
  addEventListener("hashchange", () => location.reload());
  // Not every browser tells the service worker when it rotates a subscription, so any visit renews it too.
  void currentTarget();
  leaveWhenForgotten();
  ignoreDoubleTaps();
  keepFocus();
  // A glance at a game should cost a phone no more than the game.
  setTimeout(prepareForOffline, page === "game" ? 10_000 : 0);
  document.body.replaceChildren();
  draw(page, Page);
}

function draw(page: keyof typeof PAGE_TITLES, Page: () => JSX.Element): void {
  document.documentElement.lang = lang;
  document.title = `${say(PAGE_TITLES[page])} · Gounki`;
  function translate(): void {
    switchLanguage();
    draw(page, Page);
  }
  render(
    <>
      <header>
        <a href="/" class="brand">
          <img src="/icon.svg" alt="" width="24" height="24" /> Gounki
        </a>
        <a href="/me" class="button plain settings" aria-current={page === "me" ? "page" : undefined}>
          {say(PAGE_TITLES.me)}
        </a>
        <button type="button" class="plain" lang={nextLanguage(lang)} onClick={translate}>
          {say(SITE.otherLanguage)}
        </button>
      </header>
      <main>
        <Page />
      </main>
      <footer>
        <nav>
          {SECTIONS.map((section) => (
            <a key={section} href={`/${section}`} aria-current={section === page ? "page" : undefined}>
              {say(PAGE_TITLES[section])}
            </a>
          ))}
        </nav>
        <p>{say(SITE.credit)}</p>
      </footer>
    </>,
    document.body,
  );
}
