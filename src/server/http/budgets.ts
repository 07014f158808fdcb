import type { Budget } from "../../api/contract.ts";
import { HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import type { ProblemCode } from "../../text/problems.ts";
import { problemOf, refuseUntil, refuseUntilTomorrow } from "../problem.ts";
import { isAllowanceSpent, spendAllowance } from "./allowance.ts";
import { networksOf } from "./network.ts";
import type { Context } from "./request.ts";
import { Tally } from "./tally.ts";

/** The same as `LIMITER` in wrangler.toml, through which the isolates of one location share these counts. */
const CLASSROOM = 120;

interface Limits {
  minute: number;
  day?: number;
  /** Past the day's allowance each token keeps a trickle, so that nobody loses a game to a neighbour. */
  trickles?: true;
}

export const BUDGETS: Record<Budget, Limits> = {
  read: { minute: 1800 },
  list: { minute: 600, day: 10_000 },
  play: { minute: 1200, day: 10_000, trickles: true },
  send: { minute: CLASSROOM, day: 3000, trickles: true },
  explore: { minute: CLASSROOM, day: 5000 },
  create: { minute: CLASSROOM, day: 1000 },
  join: { minute: CLASSROOM, day: 2000 },
  challenge: { minute: CLASSROOM, day: 500 },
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

const accountsOf = (c: Context, budget: Budget | "junk"): Account[] =>
  networksOf(c.req.header("cf-connecting-ip") ?? "").map(({ name, shares }) => ({ key: `${budget} ${name}`, shares }));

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

function requireAllowance(c: Context, accounts: Account[], { day, trickles }: Limits): void {
  if (!day || !accounts.some(({ key, shares }) => isAllowanceSpent(c, key, day * shares))) return;
  const token = c.get("token");
  if (!trickles || !token) refuseUntilTomorrow();
  else if (trickled.add(token, 1) > TRICKLE_AN_HOUR) refuseUntil((HOUR - (Date.now() % HOUR)) / SECOND);
}

/** Makes this request count as so many in the day's allowance, since it reaches that many games. */
export const weigh = (c: Context, games: number): void => c.set("weight", Math.max(games, 1));

/** Does a request's work, unless its network has had its share. With no budget, only junk is counted. */
export async function withinBudget<Value>(
  c: Context,
  budget: Budget | undefined,
  work: () => Value | Promise<Value>,
): Promise<Value> {
  const limiter = c.env.LIMITER;
  if (!limiter) return work();
  const accounts = budget ? accountsOf(c, budget) : [];
  const limits = budget ? BUDGETS[budget] : { minute: Infinity };
  if (isOver(accounts, limits.minute)) refuseUntil(MINUTE / SECOND);
  requireAllowance(c, accounts, limits);
  // Counted first and given back, or a burst would be through before any of it was counted.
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
