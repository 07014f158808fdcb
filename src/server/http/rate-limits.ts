// What one network may ask in a minute and in a day. Each isolate counts by itself, and now and then compares its
// counts with the others, through Cloudflare's limiter for the minute and through D1 for the day.

import ipaddr from "ipaddr.js";
import { type RateGroup, SHORT_PAGE } from "../../api/contract.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import type { ProblemCode } from "../../text/problems.ts";
import { addToAllowance } from "../db/settings.ts";
import { describeError, log } from "../log.ts";
import { problemOf, refuseUntil, refuseUntilTomorrow } from "../problem.ts";
import type { Context } from "./request.ts";

const MAX_KEYS = 20_000;

/** Counts in this isolate's memory, which costs no quota. All start again when the clock enters a new period. */
class Tally {
  readonly #length: number;
  #period = 0;
  #counts = new Map<string, number>();

  constructor(length: number) {
    this.#length = length;
  }

  get(key: string): number {
    const period = Math.floor(Date.now() / this.#length);
    if (period !== this.#period) this.#counts = new Map();
    this.#period = period;
    return this.#counts.get(key) ?? 0;
  }

  /** Gives the new count. When memory is short, the key that has been quiet longest is forgotten. */
  add(key: string, amount: number): number {
    const count = Math.max(this.get(key) + amount, 0);
    this.#counts.delete(key);
    if (count > 0) this.#counts.set(key, count);
    if (this.#counts.size > MAX_KEYS) this.#counts.delete(this.#counts.keys().next().value!);
    return count;
  }

  raiseTo(key: string, count: number): void {
    this.add(key, Math.max(count - this.get(key), 0));
  }
}

/** Requests from one network are counted together, and it gets so many `shares` of each limit. */
interface Network {
  name: string;
  shares: number;
}

/** A household may have a whole IPv6 /56. A /48 may be one site's, or a provider's for many households. */
export function networksOf(address: string): Network[] {
  if (!ipaddr.IPv6.isValid(address) || ipaddr.IPv6.parse(address).isIPv4MappedAddress()) {
    return [{ name: address, shares: 1 }];
  }
  const prefix = (bits: number): string => `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/${bits}`)}/${bits}`;
  return [
    { name: prefix(56), shares: 1 },
    { name: prefix(48), shares: 2 },
  ];
}

/** An isolate reports a network to D1 only after this many requests, so an ordinary visitor is never written down. */
const BATCH = 25;

const used = new Tally(DAY);
const unreported = new Tally(DAY);

function isAllowanceSpent(c: Context, key: string, allowance: number): boolean {
  const factor = Number(c.env.ALLOWANCE_FACTOR);
  return used.get(key) >= allowance * (factor > 0 ? factor : 1);
}

async function spendAllowance(c: Context, key: string, amount: number): Promise<void> {
  used.add(key, amount);
  const batch = unreported.add(key, amount);
  if (batch < BATCH) return;
  unreported.add(key, -batch);
  await addToAllowance(c.env.DB, key, batch).then(
    (total) => used.raiseTo(key, total + unreported.get(key)),
    (error) => log("allowance_failed", { error: describeError(error) }),
  );
}

/** This many requests a minute suffice for a class behind one address. It equals `LIMITER` in wrangler.toml. */
const CLASSROOM = 120;

interface Limits {
  minute: number;
  day?: number;
  /** Past the day's allowance each token keeps a trickle, so that its holder can still resign, or turn something off. */
  trickles?: true;
  /** It begins games, so it also stops once the day's moves are spent. The games that have begun then go on. */
  beginsGames?: true;
}

export const RATE_LIMITS: Record<RateGroup, Limits> = {
  read: { minute: 1800 },
  list: { minute: 1800, day: 10_000 },
  history: { minute: 600, day: 5000 },
  // Two lessons of 30 make about 16,000 moves.
  play: { minute: 1200, day: 20_000, trickles: true },
  send: { minute: CLASSROOM, day: 3000, trickles: true },
  // A page saves every five seconds, so this lasts a class of 30 for most of an hour.
  explore: { minute: 900, day: 20_000 },
  create: { minute: CLASSROOM, day: 1000, beginsGames: true },
  // Nobody waits for the computer, so each of its games can be many moves in little time.
  computer: { minute: CLASSROOM, day: 200 },
  // A class of 30 that votes every half a minute, and changes its mind, lasts for more than an hour.
  vote: { minute: 600, day: 10_000 },
  join: { minute: CLASSROOM, day: 2000, beginsGames: true },
  challenge: { minute: CLASSROOM, day: 500, beginsGames: true },
  link: { minute: CLASSROOM, day: 1000 },
  invite: { minute: CLASSROOM },
  replay: { minute: CLASSROOM, day: 5000 },
};

const TRICKLE_AN_HOUR = 5;

/** A wrong secret or id. These are counted apart, so that they use up nothing that a good request needs. */
const JUNK: (ProblemCode | undefined)[] = ["unauthorized", "bad_invite", "bad_link", "not_found"];

const thisMinute = new Tally(MINUTE);
const trickled = new Tally(HOUR);

interface Account {
  key: string;
  shares: number;
}

const addressOf = (c: Context): string => c.req.header("cf-connecting-ip") ?? "";

/** The household or the office that a request comes from. */
export const networkOf = (c: Context): string => networksOf(addressOf(c))[0]!.name;

const accountsOf = (c: Context, group: RateGroup | "junk"): Account[] =>
  networksOf(addressOf(c)).map(({ name, shares }) => ({ key: `${group} ${name}`, shares }));

const isOver = (accounts: Account[], minute: number): boolean =>
  accounts.some(({ key, shares }) => thisMinute.get(key) >= minute * shares);

function count(accounts: Account[], amount: number): void {
  for (const { key } of accounts) thisMinute.add(key, amount);
}

function countJunk(c: Context): void {
  const accounts = accountsOf(c, "junk");
  if (isOver(accounts, CLASSROOM)) refuseUntil(MINUTE / SECOND);
  count(accounts, 1);
}

/** The limiter cannot be asked without counting, so it hears of a request afterwards, and stops the next. */
async function tellLimiter(limiter: RateLimit, { key }: Account): Promise<void> {
  // The work is done by now, so a failure here must not lose its answer.
  const outcome = await limiter.limit({ key }).catch(() => undefined);
  if (outcome?.success === false) thisMinute.raiseTo(key, CLASSROOM);
}

function isSpent(c: Context, group: RateGroup): boolean {
  const { day } = RATE_LIMITS[group];
  return !!day && accountsOf(c, group).some(({ key, shares }) => isAllowanceSpent(c, key, day * shares));
}

/** A game has only so many moves, and a refusal of one could lose it on time. */
const isMove = (c: Context): boolean => c.req.path.endsWith("/moves");

function requireAllowance(c: Context, group: RateGroup): void {
  const { trickles, beginsGames } = RATE_LIMITS[group];
  if (isMove(c) || !(isSpent(c, group) || (beginsGames && isSpent(c, "play")))) return;
  const token = c.get("token");
  if (!trickles || !token) refuseUntilTomorrow();
  else if (trickled.add(token, 1) > TRICKLE_AN_HOUR) refuseUntil((HOUR - (Date.now() % HOUR)) / SECOND);
}

/** Makes this request count as so many in the day's allowance, since it reaches that many games. */
export const weigh = (c: Context, games: number): void => c.set("weight", Math.max(games, 1));

/** Makes a list count in the day's allowance once for each hundred of the games that it may have read, unless they are few. */
export const weighList = (c: Context, games: number): void =>
  c.set("weight", games > SHORT_PAGE ? Math.ceil(games / 100) : 0);

/** Does a request's work, unless its network has had its share. With no group, only junk is counted. */
export async function withinRateLimit<Value>(
  c: Context,
  group: RateGroup | undefined,
  work: () => Value | Promise<Value>,
): Promise<Value> {
  const limiter = c.env.LIMITER;
  if (!limiter) return work();
  const accounts = group ? accountsOf(c, group) : [];
  const limits = group ? RATE_LIMITS[group] : { minute: Infinity };
  if (isOver(accounts, limits.minute)) refuseUntil(MINUTE / SECOND);
  if (group) requireAllowance(c, group);
  // The request is counted first, and given back if it is junk, or a burst would be through before any of it was counted.
  count(accounts, 1);
  let isJunk = false;
  function note(refusal: ProblemCode | undefined): void {
    isJunk = JUNK.includes(refusal);
    if (!isJunk) return;
    count(accounts, -1);
    countJunk(c);
  }
  try {
    const value = await Promise.resolve()
      .then(work)
      .catch((error) => {
        note(problemOf(error)?.code);
        throw error;
      });
    note(c.get("refusal"));
    if (limits.day && !isJunk) for (const { key } of accounts) await spendAllowance(c, key, c.get("weight") ?? 1);
    return value;
  } finally {
    if (!isJunk && limits.minute === CLASSROOM) await tellLimiter(limiter, accounts[0]!);
  }
}
