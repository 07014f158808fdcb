// The features that programs, inboxes and operators call.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { chooseMove, reviewMove } from "../../src/computer/index.ts";
import { decodeRecord, formatRecord, parseRecords, replay, START } from "../../src/engine/index.ts";
import { eventually } from "../eventually.ts";
import type { Mailbox } from "../mailbox.ts";
import { levelPlayer, playGame } from "../match.ts";
import { call, openTable } from "../service/load.ts";
import { mailTo, replyTo, subscribe } from "../service/mail-links.ts";
import { timed } from "../statistics.ts";
import type { Inputs } from "./inputs.ts";

/** Each call makes one sample, and gives its milliseconds. */
export type Features = Record<string, (sample: number) => Promise<number>>;

export const OPERATOR_TOKEN = "the-operator-of-the-wide-benchmark-alone";

export function apiFeatures({ origin, key, table, played, spare, file, tournament }: Inputs): Features {
  const get = (path: string) => (sample: number) =>
    timed(() => call("GET", `${origin}${path}&v=${sample}`, undefined, key, { "cache-control": "no-cache" }));
  return {
    "read a game": get(`/api/games/${table.id}?`),
    "its record": get(`/api/games/${table.id}/record?`),
    "its page": get(`/g/${table.id}?`),
    "its PNG": get(`/g/${table.id}.png?`),
    "its feed": get(`/g/${table.id}.atom?`),
    "a player's list": get("/api/me/games?limit=100"),
    "a page of the archive's export": get("/api/archive/export?limit=100"),
    "a tournament's table": get(`/api/tournaments/${tournament}?`),
    "replay a file": () => timed(() => call("POST", `${origin}/api/replay`, file)),
    "a move": (sample) => timed(() => table.move(spare[sample]!, played.length + sample)),
  };
}

/** The reply quotes the whole mail, so many times over. */
export function mailFeatures({ origin, scale }: Inputs, mailbox: Mailbox): Features {
  async function reply(sample: number): Promise<number> {
    const { url, tokens, move } = await openTable(origin);
    const address = `reader-${scale}-${sample}@example.org`;
    await call("POST", `${url}/email/confirm`, { token: await subscribe(mailbox, url, tokens[1]!, address) });
    await move("b2-b3", 0);
    const mail = await mailTo(mailbox, address, /b2-b3/);
    const { query, body } = replyTo({ ...mail, text: mail.text.repeat(scale), html: mail.html.repeat(scale) }, "c7-c6");
    return timed(async () => {
      await call("POST", `${origin}/cdn-cgi/local/email?${query}`, body);
      await eventually("the mailed move", async () => JSON.parse(await call("GET", url)).ply === 2);
    });
  }
  return { "a reply plays its move": reply };
}

export function packageFeatures({ file, played, scale }: Inputs, seed: number): Features {
  const bytes = new TextEncoder().encode(file);
  const records = parseRecords(file);
  const history = replay(START, played).map(({ position }) => position);
  const position = history.pop()!;
  function review(sample: number): Promise<number> {
    const { positions, moves } = playGame({ white: levelPlayer(2), black: levelPlayer(3) }, seed + sample, 0);
    const plies = Array.from({ length: 4 * scale }, (_, index) => index % moves.length);
    return timed(() => plies.map((ply) => reviewMove(positions[ply]!, moves[ply]!)));
  }
  return {
    "decodeRecord, a file": () => timed(() => decodeRecord(bytes)),
    "parseRecords, a file": () => timed(() => parseRecords(file)),
    "formatRecord, a file": () => timed(() => records.map(formatRecord)),
    "replay, a game": () => timed(() => replay(START, played)),
    "chooseMove at level 4": () => timed(() => chooseMove(position, 4, history)),
    "reviewMove, 4 or 40 plies": review,
  };
}

export function commandFeatures({ origin, scale }: Inputs, folder: string): Features {
  const run = (script: string, ...args: string[]): Promise<number> =>
    timed(() => promisify(execFile)(process.execPath, [script, origin, ...args], { env: { OPERATOR_TOKEN } }));
  return { backup: (sample) => run("scripts/backup.ts", join(folder, `backup-${scale}-${sample}.jsonl`)) };
}
