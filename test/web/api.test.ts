import { beforeEach, expect, test, vi } from "vitest";
import { inEnglish, sayIn } from "../../src/text/languages.ts";
import { api, unanswered } from "../../src/web/data/api.ts";
import { ApiError, describeError } from "../../src/web/data/errors.ts";
import { emptyBrowser } from "./storage-area.ts";

let keys, outcomes;
beforeEach(() => {
  emptyBrowser();
  [keys, outcomes] = [[], []];
  vi.stubGlobal("fetch", async (_, { headers }) => {
    keys.push(headers["idempotency-key"]);
    const outcome = outcomes.shift();
    if (outcome === "lost") throw new TypeError("Failed to fetch");
    return outcome === "ok" ? Response.json({}) : Response.json({ code: outcome }, { status: 400 });
  });
});

/** The keys as letters, in the order of their first use. */
const pattern = () => keys.map((key) => "abcd"[[...new Set(keys)].indexOf(key)]).join("");

const REQUESTS = {
  pause: (params) => api("PUT /api/games/{id}/pause", { params, body: { seconds: 60 }, seen: "1" }),
  longerPause: (params) => api("PUT /api/games/{id}/pause", { params, body: { seconds: 90 }, seen: "1" }),
  pauseAfterNews: (params) => api("PUT /api/games/{id}/pause", { params, body: { seconds: 60 }, seen: "2" }),
  pauseAll: () => api("PUT /api/me/pause", { body: { seconds: 60 } }),
  resume: (params) => api("DELETE /api/games/{id}/pause", { params, seen: "1" }),
};

test.each([
  ["pause", "lost ok", "aa", "done"],
  ["pause pause", "ok ok", "ab", "done done"],
  ["pause pause", "lost lost ok", "aaa", "failed done"],
  ["pause pause", "unavailable ok", "aa", "failed done"],
  ["pause pause", "no_vacation ok", "ab", "failed done"],
  ["pause longerPause", "lost lost ok", "aab", "failed done"],
  ["pause pauseAfterNews", "lost lost ok", "aab", "failed done"],
  ["pauseAll pauseAll", "lost lost ok", "aab", "failed done"],
  ["pause resume pause", "lost lost ok ok", "aabc", "failed done done"],
])("%s, answered %s, sends the keys %s", async (names, answers, sent, shown) => {
  outcomes = answers.split(" ");
  const params = { id: crypto.randomUUID() };
  const results = [];
  for (const name of names.split(" "))
    results.push(
      await REQUESTS[name](params).then(
        () => "done",
        () => "failed",
      ),
    );
  expect([pattern(), results.join(" ")]).toEqual([sent, shown]);
});

test("a request for a link is kept in storage until it is answered, and a reading has no key", async () => {
  const [route, params, body] = ["POST /api/games/{id}/join", { id: "g" }, { invite: "i" }];
  outcomes = ["lost", "lost", "ok", "lost"];
  await expect(api(route, { params, body })).rejects.toThrow("unreachable");
  await api(route, { params, body: unanswered(route, params).body });
  expect([pattern(), unanswered(route, params)]).toEqual(["aaa", undefined]);
  await expect(api("GET /api/games/{id}", { params })).rejects.toThrow("unreachable");
  expect(keys.slice(3)).toEqual([undefined]);
});

test.each([
  [
    { code: "illegal_move", cause: "bad_cell", facts: { move: "b9", cell: "B9" } },
    "b9 cannot be played: B9 is not a cell.",
    "B9 n’est pas une case",
  ],
  [
    { code: "invalid_request", facts: { fault: "missing", field: "ply" } },
    "The request is not valid: ply: a value is needed.",
    "il faut une valeur",
  ],
  [{ code: "of_a_later_release", detail: "Later.", facts: {} }, "Later.", "Later."],
])("the refusal %j is worded in whichever language is asked for", (problem, english, french) => {
  expect(describeError(inEnglish, new ApiError(problem))).toBe(english);
  expect(describeError(sayIn("fr"), new ApiError(problem))).toContain(french);
});
