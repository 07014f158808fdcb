// A few people use one site at random, while time passes and things fail. Then the rules must hold.
// A new feature adds its commands to `COMMANDS`, and what must stay true to `site-rules.ts`.

// A room loads this when it first needs it. Under Vitest, a load that an eviction cuts short never ends.
import "../../src/computer/levels.ts";
import { env } from "cloudflare:workers";
import * as fc from "fast-check";
import { expect, vi } from "vitest";
import { seededRandom } from "../../src/computer/random.ts";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { computerOwes } from "../../src/game/match.ts";
import { votingIn } from "../../src/game/view.ts";
import { Account } from "../../src/server/player/account.ts";
import { Challenges } from "../../src/server/player/challenges.ts";
import { Games } from "../../src/server/player/games.ts";
import { Room } from "../../src/server/room/room.ts";
import { Seats } from "../../src/server/room/seats.ts";
import { Tournament } from "../../src/server/tournament/tournament.ts";
import { asOperator, call, evictObject, skip } from "../server/harness.ts";
import { once } from "../server/people.ts";
import { backUp, everyObject, leaveAlone, load, loseSite, restore } from "../server/whole-site.ts";
import { checkRules, checkSecrets } from "./site-rules.ts";

const CLOCKS = [{ perMove: 5 * 86_400 }, { bank: 10 * 86_400, increment: 86_400 }];

/** The calls that objects make to each other. A name that no longer exists fails the test, since spying on it throws. */
const CALLS = [
  [Room, ["start", "forfeit"]],
  [Seats, ["syncPlayer", "forgetRematchToken"]],
  [Tournament, ["gameEnded", "gameGoesOn", "syncPlayer"]],
  [Games, ["syncSeat"]],
  [Account, ["absorb"]],
  [Challenges, ["gameEnded", "gameGoesOn", "receiveInvitation"]],
];

/** While `network.trouble` is above zero, that share of the calls is lost, loses its answer, or arrives twice. */
export function disturbCalls(network, random, calls = CALLS) {
  for (const [{ prototype }, names] of calls) {
    for (const name of names) {
      const original = prototype[name];
      vi.spyOn(prototype, name).mockImplementation(async function (...args) {
        const fate = random() < network.trouble ? Math.floor(random() * 3) : undefined;
        if (fate === 0) throw new Error("Nothing can be stored just now");
        const answer = await original.apply(this, args);
        if (fate === 1) throw new Error("Nothing can be stored just now");
        return fate === 2 ? original.apply(this, args) : answer;
      });
    }
  }
}

/** What the people know and expect. A seat, a challenge or a block names the person who first had it. */
class World {
  people = [];
  seats = [];
  challenges = [];
  blocks = [];
  tournaments = [];
  /** Requests with a replaced secret, each of which must be refused. */
  replaced = [];
  network = { trouble: 0 };

  async newPerson() {
    const { key } = (await call("POST", "/api/players", { body: { name: `Person ${this.people.length}` } })).body;
    const person = { id: key.slice(3, 19), key, isAlive: true };
    person.call = (method, path, body?, headers?) =>
      call(method, `/api/me${path}`, { token: person.key, body, headers });
    this.people.push(person);
    return person;
  }

  async person(index) {
    while (this.people.filter(({ isAlive }) => isAlive).length < 3) await this.newPerson();
    const living = this.people.filter(({ isAlive }) => isAlive);
    return living[index % living.length];
  }

  async withOpponent(who, which) {
    const person = await this.person(who);
    const { opponents } = (await person.call("GET", "/opponents")).body;
    return [person, opponents[which % opponents.length]];
  }

  /** Whoever has a person's things now; nobody, if they were deleted. */
  heirOf(person) {
    return !person || person.isAlive ? person : this.heirOf(person.mergedInto);
  }

  addSeat({ game, seat, invite }, person) {
    this.seats.push({ id: game.id, color: seat.color, token: seat.token, invite: invite?.token, person });
  }

  /** One of the seats whose game fits, with its token as its holder would find it. */
  async seat(index, fits = (_) => true) {
    for (const offset of this.seats.keys()) {
      const seat = this.seats[(index + offset) % this.seats.length];
      const { body: game } = await call("GET", `/api/games/${seat.id}`);
      if (game.id && fits(game, seat)) return this.opened(seat, game);
    }
  }

  /** A seat is opened by its player's key and by its link in turn. */
  async opened(seat, game) {
    const player = this.heirOf(seat.person);
    const listed = (await player?.call("GET", "/games?limit=100"))?.body.games;
    seat.token = listed?.find(({ id, color }) => id === seat.id && color === seat.color)?.seat?.token ?? seat.token;
    seat.usesKey = !!player && !seat.usesKey;
    const as = (method, path, body?, headers?, token = seat.usesKey ? player.key : seat.token) =>
      call(method, `/api/games/${seat.id}${path}?color=${seat.color}`, { token, body, headers });
    return { seat, game, as };
  }
}

const isPlaying = (game) => game.status === "playing";

async function create(world, who, clock) {
  const person = who % 4 ? await world.person(who) : undefined;
  const created = await call("POST", "/api/games", { token: person?.key, body: { clock: CLOCKS[clock % 2] } });
  world.addSeat(created.body, person);
}

async function join(world, who, which) {
  const [person, found] = [await world.person(who), await world.seat(which, (game) => game.status === "waiting")];
  const invite = found && (await found.as("GET", "/seat")).body.invite?.token;
  const joined =
    invite && (await call("POST", `/api/games/${found.seat.id}/join`, { token: person.key, body: { invite } }));
  if (joined?.status === 200) world.addSeat(joined.body, person);
}

function inTournament(world, which, person, method, path, body?) {
  const id = world.tournaments[which % world.tournaments.length]?.id;
  return id && person && call(method, `/api/tournaments/${id}${path}`, { token: person.key, body });
}

/** Each takes the world and two small numbers, which choose who acts and on what. */
const COMMANDS = {
  create,
  join,
  start: (world, who, other) => create(world, who, other).then(() => join(world, other, world.seats.length - 1)),
  async move(world, which) {
    const found = await world.seat(which, (game, { color }) => isPlaying(game) && game.turn === color);
    if (!found) return;
    const { legalMoves, ply, takebacks } = found.game;
    found.seat.wasMoved = true;
    await found.as("POST", "/moves", { move: legalMoves[0], ply, takebacks });
  },
  async playAlone(world, who, kind) {
    const person = await world.person(who);
    const body = [{ crowd: {} }, { crowd: { seconds: 3600 } }, { computer: 1 }][kind % 3];
    const created = await call("POST", "/api/games", { token: person.key, body });
    if (created.status === 201) world.addSeat(created.body, person);
  },
  async vote(world, which, how) {
    if (!(await world.seat(which, (game) => isPlaying(game) && game.crowd)))
      await COMMANDS.playAlone(world, which, how % 2);
    const found = await world.seat(which, (game) => isPlaying(game) && game.crowd);
    if (!found) return;
    const { id, legalMoves, ply } = found.game;
    const body = { move: legalMoves[how % legalMoves.length], ply };
    if (!votingIn(found.game)) return found.as("POST", "/moves", body);
    const vote = () => call("PUT", `/api/games/${id}/votes/${crypto.randomUUID()}`, { body });
    await Promise.all([vote(), how % 3 === 0 && vote()]);
  },
  async closeVote(world, which) {
    const found = await world.seat(which, votingIn);
    await Promise.all([1, 2].map(() => found?.as("POST", "/votes/close", { ply: found.game.ply })));
  },
  resign: async (world, which) => (await world.seat(which, isPlaying))?.as("POST", "/resign"),
  async rematch(world, which) {
    const first = await world.seat(which, (game) => game.status !== "waiting" && !game.rematch);
    const other = first && world.seats.find(({ id, color }) => id === first.seat.id && color !== first.seat.color);
    if (!other) return;
    await first.as("POST", "/resign");
    const { offer } = (await first.as("POST", "/offers", { kind: "rematch" })).body;
    if (offer) await (await world.opened(other)).as("POST", `/offers/${offer.id}/accept`);
  },
  async addSeat(world, who, which) {
    const [person, found] = [await world.person(who), await world.seat(which, (_, seat) => !world.heirOf(seat.person))];
    const answer =
      found && (await person.call("POST", "/games", { seats: [{ id: found.seat.id, token: found.seat.token }] }));
    if (answer?.status >= 500) found.seat.isUncertain = true;
    else if (answer?.body.taken.some(({ id }) => id === found.seat.id)) found.seat.person = person;
  },
  async post(world, who, clock) {
    const person = await world.person(who);
    const body = { clock: CLOCKS[clock % 2], maxGames: 2, public: true };
    const { challenge } = (await call("POST", "/api/challenges", { token: person.key, body })).body;
    if (challenge) world.challenges.push({ id: challenge.id, person });
  },
  async take(world, who, which) {
    if (world.challenges.length === 0) await COMMANDS.post(world, who + 1, which);
    const [person, { id }] = [await world.person(who), world.challenges[which % world.challenges.length]];
    const taken = await call("POST", `/api/challenges/${id}/accept`, { token: person.key, body: {} });
    if (taken.status === 201) world.addSeat(taken.body, person);
  },
  async close(world, which) {
    const challenge = world.challenges[which % world.challenges.length];
    const token = world.heirOf(challenge?.person)?.key;
    if (!token) return;
    challenge.mayBeClosed = true;
    await call("DELETE", `/api/challenges/${challenge.id}`, { token });
  },
  async block(world, which) {
    const found = await world.seat(which, (game, seat) => game.status !== "waiting" && world.heirOf(seat.person));
    const person = found && world.heirOf(found.seat.person);
    const other = world.seats.find(({ id, color }) => id === found?.seat.id && color !== found.seat.color);
    if (!other?.person || (await person.call("PUT", `/blocked/${found.seat.id}`)).status !== 200) return;
    world.blocks.push({ person, blocked: other.person });
  },
  async avoid(world, who, how) {
    const [person, opponent] = await world.withOpponent(who, how);
    const change = [{ muted: true }, { muted: false }, { blocked: true }][how % 3];
    if (opponent) await person.call("PATCH", `/opponents/${opponent.id}`, change);
  },
  async invite(world, who, which) {
    const [person, opponent] = await world.withOpponent(who, which);
    const body = { clock: CLOCKS[which % 2], opponent: opponent?.id };
    if (opponent) await call("POST", "/api/challenges", { token: person.key, body });
  },
  async answer(world, who, how) {
    for (const person of [await world.person(who), await world.person(who + 1)]) {
      const [invitation] = (await person.call("GET", "/invitations")).body.challenges;
      const [verb, body] = how % 3 ? ["accept", {}] : ["decline"];
      const answer =
        invitation && (await call("POST", `/api/challenges/${invitation.id}/${verb}`, { token: person.key, body }));
      if (answer?.status === 201) world.addSeat(answer.body, person);
    }
  },
  async find(world, who) {
    const person = await world.person(who);
    const found = await person.call("POST", "/find");
    if (found.status === 201) world.addSeat(found.body, person);
  },
  async organise(world, who, clock) {
    const person = await world.person(who);
    const body = {
      name: "Club",
      clock: CLOCKS[clock % 2],
      maxEntrants: 3 + (clock % 2),
      format: who % 2 ? "rolling" : "groups",
    };
    const { tournament } = (await call("POST", "/api/tournaments", { token: person.key, body })).body;
    if (tournament) world.tournaments.push({ id: tournament.id, person });
  },
  async enter(world, who, which) {
    if (world.tournaments.length === 0) await COMMANDS.organise(world, who, which);
    for (let offset = which % 2; offset < 3; offset++) {
      await inTournament(world, which, await world.person(who + offset), "POST", "/entrants", {});
    }
  },
  async run(world, how, which) {
    const organiser = world.heirOf(world.tournaments[which % world.tournaments.length]?.person);
    await inTournament(
      world,
      which,
      organiser,
      "POST",
      ["/start", "/start", "/editions", "/cancel", "/finish"][how % 5],
    );
  },
  async leave(world, who, which) {
    const person = await world.person(who);
    const entrant = (await inTournament(world, which, person, "GET", ""))?.body.you?.entrant;
    if (entrant) await inTournament(world, which, person, "DELETE", `/entrants/${entrant}`);
  },
  async manage(world, who, which) {
    const person = await world.person(who);
    const club = world.tournaments[which % world.tournaments.length];
    const entrant = (await inTournament(world, which, person, "GET", ""))?.body.you?.entrant;
    const as = (one, method, path, body?) => inTournament(world, which, one, method, path, body);
    const organiser = world.heirOf(club?.person);
    if (!entrant) return;
    if (who % 5 < 2) await as(person, who % 5 ? "DELETE" : "PUT", `/entrants/${entrant}/rest`);
    else if (who % 5 < 4) await as(organiser, "DELETE", `/entrants/${entrant}${who % 5 === 3 ? "/removal" : ""}`);
    else if ((await as(organiser, "PUT", "/organiser", { entrant }))?.status === 200) club.person = person;
  },
  async season(world, who, which) {
    await COMMANDS.organise(world, 2 * who + 1, which);
    for (const command of ["enter", "run"]) await COMMANDS[command](world, 0, world.tournaments.length - 1);
  },
  async resignAny(world, who, which) {
    const { games } = (await (await world.person(who)).call("GET", "/games?status=playing")).body;
    const { id, seat } = games[which % games.length] ?? {};
    if (seat) await call("POST", `/api/games/${id}/resign`, { token: seat.token });
  },
  pauseAll: async (world, who, days) =>
    (await world.person(who)).call("PUT", "/pause", { seconds: (1 + (days % 5)) * 86_400 }),
  resumeAll: async (world, who) => (await world.person(who)).call("DELETE", "/pause"),
  async pauseOne(world, which, days) {
    const found = await world.seat(which, isPlaying);
    if (found) found.seat.wasMoved = true;
    await found?.as("PUT", "/pause", { seconds: (1 + (days % 10)) * 86_400 });
  },
  async replaceKey(world, who) {
    const person = await world.person(who);
    const own = world.seats.filter((seat) => world.heirOf(seat.person) === person && !seat.isUncertain);
    const old = person.key;
    const { key, pending } = (await person.call("POST", "/key", undefined, once())).body;
    person.key = key;
    const seats = own.flatMap(({ id, token }) => [token, old].map((secret) => [`/api/games/${id}/seat`, secret]));
    const replaced = [["/api/me/games", old], ["/api/me/export", old], ...seats];
    world.replaced.push(...replaced);
    // A seat that is still on its way from a merged player is that merge's to finish.
    if (!pending && own.every((seat) => seat.person === person)) await checkSecrets(replaced);
  },
  async replaceLink(world, which) {
    const found = await world.seat(which);
    const replaced = await found?.as("POST", "/seat/token", undefined, once());
    if (replaced?.status !== 200) return;
    const { seat, as } = found;
    const old = [`/api/games/${seat.id}/seat`, seat.token];
    world.replaced.push(old);
    await checkSecrets([old]);
    seat.token = replaced.body.token;
    const key = !seat.isUncertain && world.heirOf(seat.person)?.key;
    if (key) expect((await as("GET", "/seat", undefined, {}, key)).status, "Rule 3: a link takes nothing").toBe(200);
  },
  async merge(world, who, other) {
    const [heir, person] = [await world.person(who), await world.person(who + 1 + (other % 2))];
    await Promise.all([
      heir.call("POST", "/merge", { key: person.key }),
      other % 3 === 0 && person.call("POST", "/merge", { key: heir.key }),
    ]);
    for (const [one, two] of [
      [person, heir],
      [heir, person],
    ]) {
      if ((await one.call("GET", "")).status === 401) Object.assign(one, { isAlive: false, mergedInto: two });
    }
    if (!person.isAlive && !heir.isAlive) throw new Error("Rule 3: a merge ended both players");
  },
  async remove(world, who) {
    const person = await world.person(who);
    if ((await person.call("DELETE", "")).status === 200)
      Object.assign(person, { isAlive: false, mergedInto: undefined });
  },
  wait: (_, which) => skip([MINUTE, HOUR, DAY, 3 * DAY][which % 4]),
  // Rooms are erased 90 days after their games end, so what is left of those is history.
  waitLong: (world, which) => which % 3 || checkRules(world, () => skip(100 * DAY)),
  outage(_, hoursAgo, hours) {
    const from = Date.now() - (hoursAgo + hours + 1) * HOUR;
    const [start, until] = [from, from + (hours + 1) * HOUR].map((time) => new Date(time).toISOString());
    return asOperator("POST", "/api/outages", { from: start, until });
  },
  trouble: (world, level) => Object.assign(world.network, { trouble: [0, 0.3, 0.7][level % 3] }),
  async restart(world, which) {
    const objects = await everyObject(world);
    if (objects.length > 0) await evictObject(objects[which % objects.length].stub);
  },
  check: (world) => checkRules(world),
  backUpAndRestore,
};

/** What may happen while a backup is being read. Whether the backup caught it is found out afterwards. */
const DURING_BACKUP = [
  "merge",
  "take",
  "close",
  "rematch",
  "start",
  "resign",
  "post",
  "pauseAll",
  "remove",
  "invite",
  "find",
  "enter",
  "leave",
  "resignAny",
];

/** However long a restore took, each game is as its backup has it, unless a tournament has forfeited it since. */
async function checkNoGameMovedOn(pages) {
  for (const { id, json } of pages.flatMap(({ part, objects }) => (part === "rooms" ? objects : []))) {
    const { match } = JSON.parse(json).state;
    const { moves, result } = match;
    // The computer makes the move that it owed.
    if (computerOwes(match)) continue;
    const { body: game } = await call("GET", `/api/games/${id}`);
    const isOnTime = !!result || !game.result || game.result.reason === "resignation" || game.result.removed;
    if (game.moves.join() !== moves.join() || !isOnTime)
      throw new Error(`Rule 6: a restore changed ${JSON.stringify(game)}`);
  }
}

async function backUpAndRestore(world, first, second) {
  const known = {
    seats: world.seats.length,
    challenges: world.challenges.length,
    tournaments: world.tournaments.length,
  };
  const random = seededRandom(first * 100 + second);
  const number = () => Math.floor(random() * 100);
  await world.person(0);
  const wereAlive = world.people.filter(({ isAlive }) => isAlive);
  const pages = await backUp(async (next) => {
    for (let count = /^(rooms|tournaments|players|former)/.test(next) ? 2 : 0; count > 0; count--) {
      await COMMANDS[DURING_BACKUP[number() % DURING_BACKUP.length]](world, number(), number());
    }
  });
  const { trouble } = world.network;
  world.network.trouble = 0;
  await loseSite(world);
  skip(HOUR);
  // The restore stops twice, for up to two days, and the site must stay closed meanwhile.
  for (const end of [number(), number()]
    .map((share) => Math.ceil((pages.length * (share + 100)) / 200))
    .sort((a, b) => a - b)) {
    await load(pages, end);
    await leaveAlone(number() * 30 * MINUTE, world);
    const asked = [
      ...world.people.map((person) => person.call("GET", "")),
      ...world.seats.map(({ id }) => call("GET", `/api/games/${id}`)),
    ];
    if ((await Promise.all(asked)).some(({ status }) => status !== 503))
      throw new Error("A site answered during its restore");
  }
  await restore(pages);
  await checkNoGameMovedOn(pages);
  world.network.trouble = trouble;
  world.seats.length = known.seats;
  world.challenges.length = known.challenges;
  world.tournaments.length = known.tournaments;
  for (const person of world.people) person.isAlive = (await person.call("GET", "")).status === 200;
  const lost = wereAlive.filter((person) => !person.isAlive && !("mergedInto" in person));
  if (lost.length > 0) throw new Error("Rule 3: a restore lost a player");
}

const COMMON = [
  "start",
  "start",
  "move",
  "take",
  "pauseAll",
  "merge",
  "replaceKey",
  "invite",
  "answer",
  "enter",
  "season",
  "manage",
  "vote",
  "vote",
];

/** Fails with the commands of the first run that breaks a rule. */
export function runSiteModel({ seed, numRuns, maxCommands }) {
  const small = fc.nat(99);
  const commands = [...Object.keys(COMMANDS), ...COMMON].map((name) =>
    fc.tuple(small, small).map(([first, second]) => ({
      check: () => true,
      run: (world) => COMMANDS[name](world, first, second),
      toString: () => `${name}(${first}, ${second})`,
    })),
  );
  const property = fc.asyncProperty(fc.commands(commands, { maxCommands, size: "max" }), async (run) => {
    const world = new World();
    skip(DAY);
    disturbCalls(world.network, seededRandom(seed));
    try {
      await fc.asyncModelRun(() => ({ model: world, real: env }), run);
      await checkRules(world);
    } finally {
      vi.restoreAllMocks();
      await loseSite(world);
    }
  });
  // Ids and timing differ from run to run, so shrinking would mostly chase runs that do not fail again.
  return fc.assert(property, { seed, numRuns, endOnFailure: true, includeErrorInReport: true });
}
