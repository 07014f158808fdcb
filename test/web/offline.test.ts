import { expect, test } from "vitest";
import { planFor } from "../../src/web/service-worker/release.ts";

const release = {
  id: "1",
  pages: { "/": "a", "/game": "b", "/me": "c", "/tournament": "e" },
  files: { "/puzzles.json": "d" },
};
const fresh = (address) => ({ versioned: false, address });
const fixed = (address) => ({ versioned: true, address });

test.each([
  ["/", true, fresh("/")],
  ["/me?from=mail", true, fresh("/me")],
  ["/g/k3v9q2m7x1abt8wd", true, fresh("/game")],
  ["/t/k3v9q2m7x1abt8wd", true, fresh("/tournament")],
  ["/puzzles.json", false, fresh("/puzzles.json")],
  ["/js/OLDCHUNK.js", false, fixed("/js/OLDCHUNK.js")],
  ["/widget.js?v=12ab", false, fixed("/widget.js?v=12ab")],
  ["/widget.js?v=12ab&retry=1", false, fixed("/widget.js?v=12ab")],
  ["/widget.js", false, undefined],
  ["/embed/k3v9q2m7x1abt8wd", true, undefined],
  ["/g/k3v9q2m7x1abt8wd.png?v=3", false, undefined],
  ["/g/k3v9q2m7x1abt8wd.pgn", true, undefined],
  ["/api/games/k3v9q2m7x1abt8wd/seat", false, undefined],
  ["/api/me", true, undefined],
])("the service worker's plan for %s", (address, navigates, plan) => {
  expect(planFor(release, new URL(address, "https://gounki.example"), navigates)).toEqual(plan);
});
