import { beforeEach, expect, test } from "vitest";
import { load, save, stored } from "../../src/web/data/storage.ts";
import { fromEntry, toEntry } from "../../src/web/data/stored-shapes.ts";
import { emptyBrowser } from "./storage-area.ts";

let browser;
beforeEach(() => {
  browser = emptyBrowser();
});

test.each([
  ["lang", '"fr"'],
  ["name", '"Zoé"'],
  ["confirm", "false"],
  ["email", '{"address":"zoe@example.org","proof":"p"}'],
  ["practice", '{"color":"black","level":3,"moves":["b2-b3"]}'],
  ["puzzles", "[4,0]"],
  ["seat.abc.white", '{"token":"t"}'],
  ["side.abc", '"black"', "sessionStorage"],
  ["over.abc", '{"id":"abc","version":9,"moves":[],"offer":null}'],
  ["followed.abc", "true"],
  ["attempt./games/abc/join", '{"key":"k","body":{"invite":"i"}}'],
])("%s opens as the first release wrote it, and stays readable to that release", (key, text, area = "localStorage") => {
  const value = JSON.parse(text);
  browser[area].setItem(`gounki.${key}`, text);
  expect(load(key)).toEqual(value);
  expect(save(key, value)).toBe(true);
  expect(JSON.parse(browser[area].getItem(`gounki.${key}`))).toEqual(text[0] === "{" ? { ...value, format: 1 } : value);
  expect(load(key)).toEqual(value);
});

test("an entry goes through the upgrades that it has missed, and no others", () => {
  const rules = { fits: () => true, upgrades: [(list) => ({ list }), (old) => ({ ...old, best: 0 })] };
  expect(fromEntry(rules, [1])).toEqual({ list: [1], best: 0 });
  expect(fromEntry(rules, { list: [1], format: 2 })).toEqual({ list: [1], best: 0 });
  expect(fromEntry(rules, toEntry(rules, { list: [1], best: 7 }))).toEqual({ list: [1], best: 7 });
});

test("what a later release wrote is neither misread nor overwritten", () => {
  browser.otherTabWrites("practice", { format: 2, moves: [{ from: 1 }] });
  expect([load("practice"), save("practice", { moves: [] })]).toEqual([undefined, false]);
  expect(browser.localStorage.getItem("gounki.practice")).toContain("from");
});

test.each(["{", "null", "7", '{"moves":7}'])("the damaged entry %s counts as missing, and can be replaced", (text) => {
  browser.localStorage.setItem("gounki.practice", text);
  expect([load("practice"), save("practice", { moves: [] })]).toEqual([undefined, true]);
});

test("a full storage says so and keeps what it had, and the new value lasts as long as the page", () => {
  save("name", "Zoé");
  browser.localStorage.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
  expect([save("name", "René"), load("name"), browser.localStorage["gounki.name"]]).toEqual([false, "René", '"Zoé"']);
});

test("a change starts from what another tab has stored", () => {
  save("puzzles", [1]);
  browser.otherTabWrites("puzzles", [1, 2, 3]);
  stored("puzzles").update((solved) => [...solved, 4]);
  expect(load("puzzles")).toEqual([1, 2, 3, 4]);
});

test("a store tells of each change of its value, by any tab, and of nothing else", () => {
  const heard = [];
  const stop = stored("name").listen((name) => heard.push(name));
  browser.otherTabWrites("name", "Zoé");
  browser.otherTabWrites("lang", "fr");
  save("name", "Zoé");
  save("name", "Léa");
  browser.localStorage.setItem("gounki.name", '"Ada"');
  browser.fire("pageshow", { persisted: true });
  browser.localStorage.removeItem("gounki.name");
  browser.fire("storage", { key: null });
  stop();
  browser.otherTabWrites("name", "René");
  expect(heard).toEqual(["Zoé", "Léa", "Ada", undefined]);
});
