// What always holds on a site, once things have settled.

import { expect } from "vitest";
import { MINUTE } from "../../src/game/limits.ts";
import { isCrowdsTurn, moverAt } from "../../src/game/match.ts";
import { outcomeOf } from "../../src/text/game.ts";
import { playedIn } from "../../src/tournament/standings.ts";
import { call, documentsOf } from "../server/harness.ts";
import { everyObject, rowsOf, settle } from "../server/whole-site.ts";

const nameOf = ({ id, game, color }) => `${id ?? game} ${color}`;

/** The rooms as they are stored, and each living person's settings and list as the API shows them. */
async function look(world) {
  const rooms = new Map();
  const places = [];
  const tournaments = [];
  for (const { id, part, stub } of await everyObject(world)) {
    const documents = await documentsOf(stub);
    const { state } = documents;
    if (part === "rooms" && state) rooms.set(id, state);
    if (part === "tournaments" && state) tournaments.push(documents);
    if (state?.key)
      places.push(...state.challenges.flatMap((challenge) => challenge.games.filter(({ freed }) => !freed)));
  }
  const people = [];
  for (const person of world.people.filter(({ isAlive }) => isAlive)) {
    const [view, list] = [await person.call("GET", ""), await person.call("GET", "/games?limit=100")];
    const { opponents } = (await person.call("GET", "/opponents?limit=100")).body;
    checkTotals((await person.call("GET", "/totals")).body, list.body.games);
    people.push({ person, view: view.body, games: list.body.games, opponents });
  }
  return { rooms, places, people, tournaments };
}

function checkVacations(world, { rooms, people }) {
  for (const { view, games } of people.filter(({ view }) => view.vacation)) {
    for (const { id, color } of games.filter(({ status, clock }) => status === "playing" && clock)) {
      const { pausedUntil, vacationLeft } = rooms.get(id).match.seats[color];
      if (pausedUntil >= Date.parse(view.vacation.until) - MINUTE) continue;
      const named = { id, until: pausedUntil && new Date(pausedUntil).toISOString() };
      expect(view.vacation.short, "Rule 1: a clock that runs on vacation is named").toContainEqual(named);
      const wasTouched = world.seats.some((seat) => seat.id === id && seat.color === color && seat.wasMoved);
      expect(wasTouched || vacationLeft < 1000, "Rule 1: a clock runs on vacation only for a reason").toBe(true);
    }
  }
}

export async function checkSecrets(replaced) {
  for (const [path, token] of replaced) {
    expect((await call("GET", path, { token })).status, `Rule 2: a replaced secret is refused at ${path}`).toBe(401);
  }
}

async function checkOwnership(world, { rooms, people }) {
  const holders = (seat) => people.filter(({ games }) => games.some((game) => nameOf(game) === nameOf(seat)));
  const holderIds = (seat) => holders(seat).map(({ person }) => person.id);
  for (const [id, { owners }] of rooms) {
    for (const color of ["white", "black"]) {
      // A finished game learns of a merge or a deletion only when it is next used.
      const owner = world.heirOf(world.people.find((person) => person.id === owners[color]?.player));
      expect(holderIds({ id, color }), "Rule 3: a seat is in its player's list alone").toEqual(owner ? [owner.id] : []);
    }
  }
  for (const seat of world.seats.filter(({ person, isUncertain }) => world.heirOf(person) && !isUncertain)) {
    expect(holderIds(seat), "Rule 3: a game stays with its player").toEqual([world.heirOf(seat.person).id]);
  }
  const viewOf = (person) => people.find((found) => found.person === world.heirOf(person))?.view;
  for (const { id, person, mayBeClosed } of world.challenges) {
    const { name, closedBecause } = (await call("GET", `/api/challenges/${id}`)).body;
    if (!viewOf(person)) expect([name, !!closedBecause], "Rule 3: a deleted player's challenge").toEqual(["", true]);
    else if (!closedBecause)
      expect(
        viewOf(person).challenges.map((own) => own.id),
        "Rule 3: a challenge stays",
      ).toContain(id);
    else expect(mayBeClosed || closedBecause !== "owner", "Rule 3: only its player closes a challenge").toBe(true);
  }
  for (const { person, blocked } of world.blocks.filter((block) => viewOf(block.person))) {
    const isNowThemselves = world.heirOf(blocked) === world.heirOf(person);
    expect(isNowThemselves || viewOf(person).blocked.length > 0, "Rule 3: a block stays").toBe(true);
  }
}

const isOpen = ({ status }) => status !== "closed";

/** Works out each score from the lists alone, and holds the opponents to that. */
function checkOpponents({ people }) {
  for (const { person, view, games, opponents } of people) {
    const faces = (game) => (other) =>
      other.person !== person && other.games.some(({ id, color }) => id === game.id && color !== game.color);
    const met = Map.groupBy(games, (game) => people.find(faces(game)));
    expect(met.get(undefined)?.filter(({ opponent }) => opponent) ?? [], "Rule 4: an opponent has a player").toEqual(
      [],
    );
    met.delete(undefined);
    expect(opponents.length, "Rule 4: each person is one opponent").toBe(met.size);
    for (const theirs of met.values()) {
      const count = (fits) => theirs.filter(({ result, color }) => fits(result, color)).length;
      expect(
        opponents.find(({ id }) => theirs.every(({ opponent }) => opponent?.id === id)),
        "Rule 4: a score",
      ).toMatchObject({
        playing: count((result) => !result),
        won: count((result, color) => result?.winner === color),
        lost: count((result, color) => result?.winner && result.winner !== color),
      });
    }
    const wishes = view.challenges.filter((challenge) => challenge.kind === "wish" && isOpen(challenge));
    expect(wishes.length, "A player has one wish at most").toBeLessThanOrEqual(1);
  }
}

async function checkTournaments({ rooms, people, tournaments }) {
  const members = [];
  for (const { state, roster = [], ...documents } of tournaments) {
    const players = new Set([state.organiser, ...roster].flatMap((member) => member?.player ?? []));
    members.push(...[...players].map((player) => `${state.id} ${player}`));
    expect(
      people.map(({ person }) => person.id),
      "Rule 3: a tournament names living players",
    ).toEqual(expect.arrayContaining([...players]));
    for (const [index, { status, isClosed }] of state.editions.entries()) {
      const { entrants = [], left, removed = [], groups = [], totals } = documents[`edition ${index + 1}`] ?? {};
      const games = groups.flatMap((group) => group.games);
      const isPairing = !!totals && !isClosed;
      expect(status === "playing", "An edition is played until its last result").toBe(
        isPairing || games.some(({ result }) => !result),
      );
      for (const [id, { points }] of Object.entries(totals?.rows ?? {})) {
        const scores = playedIn(games).map(([white, black, score]) =>
          white === id ? score : black === id ? 1 - score : 0,
        );
        expect(points, "Rule 4: a rolling edition's totals").toBe(scores.reduce((sum, score) => sum + score, 0));
      }
      const entered = entrants.map((id) => roster.find((entrant) => entrant.id === id).player);
      if (status === "open")
        expect(new Set(entered.filter(Boolean)).size, "A player has one entry").toBe(entrants.length);
      for (const { id, white, black, result } of games.filter((game) => rooms.has(game.id) || !game.result)) {
        expect(rooms.get(id)?.match.result, "Rule 4: a table equals its rooms").toEqual(result);
        const gone = totals ? removed : left;
        expect(!result && (gone.includes(white) || gone.includes(black)), "Whoever has gone has no game").toBe(false);
      }
    }
  }
  const rows = (await rowsOf("members")).map(({ tournament, player }) => `${tournament} ${player}`);
  expect(rows.sort(), "Rule 4: the members of tournaments").toEqual(members.sort());
}

async function checkIndexes({ rooms, places, people }) {
  const living = people.map(({ person }) => person.id);
  expect((await rowsOf("players")).map(({ id }) => id).sort(), "Rule 4: the players").toEqual(living.toSorted());
  for (const row of await rowsOf("seats")) {
    expect(living, "Rule 4: a list is a living player's").toContain(row.player);
  }
  for (const { person, view, games } of people) {
    expect(
      games.filter(({ lost }) => lost),
      "Rule 3: a seat's link takes nothing from its player",
    ).toEqual([]);
    expect(view.gamesInProgress, "Rule 4: the count of games").toBe(games.filter(({ result }) => !result).length);
    for (const { id, color, version, seat, result } of games) {
      const match = rooms.get(id)?.match;
      // A vote raises the version, and changes nothing that a list shows.
      const isVotedOn = match?.crowd?.ballots.length > 0;
      const wanted = match ? [isVotedOn ? version : match.version, true, !!match.result] : [version, false, true];
      expect([version, !!seat, !!result], "Rule 4: a list equals its rooms").toEqual(wanted);
      for (const token of seat ? [seat.token, person.key] : []) {
        const { body } = await call("GET", `/api/games/${id}/seat?color=${color}`, { token });
        expect(body.color, "Rule 3: a player's key and their list's token open each of their seats").toBe(color);
      }
    }
    for (const challenge of view.challenges) {
      expect((await call("GET", `/api/challenges/${challenge.id}`)).body, "Rule 4: a challenge's row").toEqual(
        challenge,
      );
    }
  }
  const open = people.flatMap(({ view }) => [...view.challenges, ...view.invitations].filter(isOpen));
  const indexed = (await rowsOf("challenges")).filter((row) => row.open);
  expect(indexed.map(({ id }) => id).sort(), "Rule 4: the open challenges").toEqual(open.map(({ id }) => id).sort());
  for (const { game } of places) expect(rooms.get(game)?.match.result, "Rule 4: a place has its game").toBeNull();
  for (const { match } of [...rooms.values()].filter(({ match }) => match.rematch)) {
    expect((await call("GET", `/api/games/${match.rematch.id}`)).status, "Rule 4: a rematch has its game").toBe(200);
  }
}

function checkVotes({ rooms }) {
  for (const { match } of [...rooms.values()].filter(({ match }) => match.crowd)) {
    const { color, tallies, ballots } = match.crowd;
    const played = match.moves.filter((_, ply) => moverAt(match, ply) === color);
    expect(
      tallies.map(([leader]) => leader.move),
      "Each vote plays its leading move, once",
    ).toEqual(played);
    expect(isCrowdsTurn(match) || ballots.length === 0, "No voter is kept after their vote").toBe(true);
  }
}

function checkTotals(totals, games) {
  for (const color of ["white", "black"]) {
    const outcomes = games
      .filter((game) => game.result && game.color === color)
      .map(({ result }) => outcomeOf(result, color));
    for (const [outcome, count] of Object.entries(totals[color]))
      expect(count, "Rule 4: a player's totals").toBe(outcomes.filter((one) => one === outcome).length);
  }
}

/** test/game/outage.test.ts holds the amounts. Here, whatever restarts and restores there were, nothing came twice. */
function checkClocks({ rooms }) {
  for (const { timer, clock } of [...rooms.values()].map(({ match }) => match)) {
    if (timer && clock)
      expect(timer.left, "Rule 5: a turn has no more time than it began with and lost").toBeLessThanOrEqual(
        timer.allotted + (timer.credited ?? []).reduce((sum, { from, until }) => sum + until - from, 0),
      );
  }
}

/** Ends the network's trouble for a while, lets the site settle, does `first` if there is one, and checks it all. */
export async function checkRules(world, first?) {
  const { trouble } = world.network;
  world.network.trouble = 0;
  await settle(world);
  first?.();
  // Reading a list may wake a room, which then catches up with an outage, so the site is looked at twice.
  await settle(world);
  await checkSecrets(world.replaced);
  await look(world);
  await settle(world);
  const site = await look(world);
  checkVacations(world, site);
  await checkOwnership(world, site);
  await checkIndexes(site);
  checkOpponents(site);
  await checkTournaments(site);
  checkClocks(site);
  checkVotes(site);
  world.network.trouble = trouble;
}
