// Reads the SGF of Boardspace.net, which logs every touch of a piece rather than moves. For example:
//
//   (; GM[Gounki] P0[id "ann"] P1[id "bob"]
//    ; P0[0 Start P0] ; P0[1 Pickb B 2] ; P0[2 Dropb B 3] ; P0[3 Done] ; P1[4 Move A 7 A 6] ; P1[5 Done])

import { excerpt, GounkiError } from "../errors.ts";
import { matchAt, parseMove } from "../notation.ts";
import { unwrap } from "./annotations.ts";
import { RecordBuilder } from "./builder.ts";
import { MAX_RECORD_GAMES } from "./read.ts";
import type { GameRecord } from "./tree.ts";

const TOKEN = /\s*(?:([();])|(?:(\w+)\s*)?\[([^\]\\]*(?:\\.[^\]\\]*)*)\])/sy;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const refuse = (text: string): GounkiError => new GounkiError("bad_sgf", { text: excerpt(text) });

/** Where the next game opens, or -1. */
function nextGame(text: string, offset: number): number {
  return matchAt(/\(\s*;/g, text, offset)?.index ?? -1;
}

/** Whether a text is SGF, which may follow a title. */
export function isBoardspace(text: string): boolean {
  const start = nextGame(text, 0);
  return start >= 0 && !text.slice(0, start).includes("{") && /\bgm\s*\[/i.test(text.slice(start, start + 300));
}

class Log {
  readonly #builder = new RecordBuilder();
  readonly #names: Record<string, string> = {};
  #white = "p0";
  /** The turn so far: the cell that was picked, then each landing, such as "b2" or "c9". */
  #path: string[] = [];
  #mover = "";
  /** A robot's move is whole as soon as it is written. */
  #isWhole = false;
  #resigner: string | undefined;
  #isEditing = false;

  read(name: string, value: string): void {
    const folded = value.toLowerCase().trim();
    if ((name === "gm" || name === "su") && !/^gounki(\s|$)/.test(folded)) throw refuse(value);
    if (name === "dt") this.#setDate(folded);
    if (name === "c") this.#builder.addComment(unwrap(value));
    if (name !== "p0" && name !== "p1") return;
    const [first = "", action = "", ...rest] = folded.split(/\s+/);
    if (first === "id")
      this.#names[name] = value
        .trim()
        .slice(2)
        .trim()
        .replace(/^["“]|["”]$/g, "");
    else if (/^-?\d+$/.test(first)) this.#act(name, action, rest.join(""));
    else if (/^(pickb|dropb|dstep|move|deploy|done|resign)$/.test(first)) throw refuse(value);
  }

  finish(): GameRecord {
    if (this.#resigner) this.#lose(this.#resigner, "resignation");
    else if (this.#isWhole || this.#path.some((cell) => this.#isOut(cell))) this.#play();
    else if (this.#path.length > 1) throw new GounkiError("unmatched", { text: "Pickb" });
    for (const [player, name] of Object.entries(this.#names)) {
      this.#builder.addTag(player === this.#white ? "White" : "Black", name);
    }
    return this.#builder.finish();
  }

  #setDate(date: string): void {
    const [, name = "", day = "", year] = /^\w+ (\w+) +(\d\d?) .* (\d{4})$/.exec(date) ?? [];
    const month = String(MONTHS.indexOf(name) + 1);
    if (month !== "0") this.#builder.addTag("Date", `${year}.${month.padStart(2, "0")}.${day.padStart(2, "0")}`);
  }

  #act(player: string, action: string, cells: string): void {
    if (action === "start") this.#isEditing = false;
    else if (action === "edit") this.#isEditing = true;
    else if (action === "resign") this.#resigner = this.#resigner === player ? undefined : player;
    else if (action === "done") {
      if (this.#resigner) this.#lose(this.#resigner, "resignation");
      else this.#play();
    } else if (/^(los\w*time|timeout)$/.test(action)) this.#lose(player, "timeout");
    else if (action === "winontime") this.#lose(player === "p0" ? "p1" : "p0", "timeout");
    else if (this.#isEditing) throw refuse("Edit");
    else this.#touch(player, action, cells.match(/\D-?\d+|.+/g) ?? []);
  }

  #touch(player: string, action: string, cells: string[]): void {
    if (player !== this.#mover) this.#play();
    this.#mover = player;
    const path = this.#path;
    const [cell = ""] = cells;
    this.#isWhole = action === "move" ? cells.length === 2 : action === "deploy" && cells.length > 2;
    if (this.#isWhole && path.length < 2) this.#path = cells;
    else if (cells.length !== 1) throw refuse(action);
    else if (action === "pickb" && path.length < 2) this.#path = cells;
    else if (action === "pickb" && cell === path.at(-1)) path.pop();
    else if (action === "dropb" && path.length === 1 && cell === path[0]) path.pop();
    else if ((action === "dropb" || action === "dstep") && path.length > 0 && path.length < 4) path.push(cell);
    else throw refuse(action);
  }

  #isOut(cell: string): boolean {
    const row = Number(cell.slice(1));
    return this.#builder.node.position.turn === "white" ? row > 8 : row < 1;
  }

  #play(): void {
    const [from, ...steps] = this.#path;
    this.#path = [];
    this.#isWhole = false;
    if (steps.length === 0) return;
    const builder = this.#builder;
    builder.checkUnfinished();
    if (!builder.hasMoves) this.#white = this.#mover;
    const exit = steps.findIndex((cell) => this.#isOut(cell));
    const landings = exit < 0 ? steps : [...steps.slice(0, exit), "OUT"];
    builder.addMove(parseMove(builder.node.position, from + (landings.length > 1 ? "*" : "-") + landings.join()));
  }

  #lose(player: string, reason: string): void {
    if (this.#isWhole) this.#play();
    this.#path = [];
    if (!this.#builder.ending) this.#builder.declare(player === this.#white ? "0-1" : "1-0", reason);
  }
}

/** Reads every game of a Boardspace.net file, or throws an error that names the line. */
export function parseBoardspace(text: string): GameRecord[] {
  const games: GameRecord[] = [];
  let at = nextGame(text, 0);
  let part = "";
  try {
    for (; at >= 0; at = nextGame(text, at)) {
      if (games.length === MAX_RECORD_GAMES) throw new GounkiError("too_many_games", { count: MAX_RECORD_GAMES });
      const log = new Log();
      let property = "";
      at++;
      do {
        const [token, sign, name, value] = matchAt(TOKEN, text, at) ?? [];
        part = (token ?? text.slice(at, at + 60)).trim();
        if (!part) throw new GounkiError("unmatched", { text: "(" });
        if (!token || sign === "(") throw refuse(part);
        at += token.length;
        property = name?.toLowerCase() ?? property;
        if (value !== undefined) log.read(property, value.replace(/\\(.)/gs, "$1"));
      } while (part !== ")");
      games.push(log.finish());
    }
  } catch (error) {
    if (!(error instanceof GounkiError)) throw error;
    throw new GounkiError(error.code, error.facts, { line: text.slice(0, at).split("\n").length, move: excerpt(part) });
  }
  return games;
}
