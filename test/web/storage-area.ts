import { vi } from "vitest";
import { followOtherTabs } from "../../src/web/data/storage.ts";

/** Like a browser's, its entries are its own properties. */
class Area {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** Gives Node an empty storage, and the events of a page. */
export function emptyBrowser() {
  const [page, document] = [new EventTarget(), Object.assign(new EventTarget(), { hidden: false })];
  const [localStorage, sessionStorage] = [new Area(), new Area()];
  const globals = { localStorage, sessionStorage, document, addEventListener: page.addEventListener.bind(page) };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  followOtherTabs();
  const fire = (type, fields = {}) => page.dispatchEvent(Object.assign(new Event(type), fields));
  function otherTabWrites(key, value) {
    if (value === undefined) localStorage.removeItem(`gounki.${key}`);
    else localStorage.setItem(`gounki.${key}`, JSON.stringify(value));
    fire("storage", { key: `gounki.${key}` });
  }
  return { ...globals, fire, otherTabWrites };
}
