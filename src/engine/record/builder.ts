import { opponent } from "../cells.ts";
import { excerpt, GounkiError } from "../errors.ts";
import type { Move } from "../move.ts";
import { fold } from "../notation.ts";
import { parsePosition, parseStart, START } from "../position.ts";
import { type Outcome, referee } from "../rules.ts";
import { tidy } from "./annotations.ts";
import { type Score, scoreAt } from "./endings.ts";
import { KNOWN_TAGS, MAX_TAG_LENGTH } from "./tags.ts";
import { addMove, canContinue, type GameNode, type GameRecord, type RecordResult, rootNode } from "./tree.ts";

export const MAX_NESTING = 32;

const WINNERS = { "1-0": "white", "0-1": "black", "1/2-1/2": null } as const;

const BOARD_REASONS = /^(exit|capture|repetition|length)$/;
const OTHER_REASONS = /^(resignation|timeout|agreement)$/;

/** One game while it is being read: it takes the parts of a record in order, and checks that they agree. */
export class RecordBuilder {
  readonly tags: Record<string, string> = {};
  root = rootNode(parsePosition(START));
  node = this.root;
  ending: Outcome | null = null;
  score: Score = "*";
  /** Where each open variation left its parent line. */
  readonly suspended: GameNode[] = [];
  #judge = referee(this.root.position);
  #atVariationHead = false;
  #numberedPly = 0;
  #lead: string | undefined;
  #leadMarks: number[] = [];
  /** Whether words such as "resigns" have ended the game. */
  #isDeclared = false;
  #reason: string | undefined;
  #offsets: (number | undefined)[] | undefined;

  get hasMoves(): boolean {
    return this.root.children.length > 0;
  }

  /** A tag that comes twice keeps both values, unless the game can have only one. */
  addTag(name: string, value: string): void {
    const old = Object.hasOwn(this.tags, name) ? this.tags[name] : "";
    if (old && (old === value || !value)) return;
    if (old && (KNOWN_TAGS.includes(name) || old.length + value.length + 2 > MAX_TAG_LENGTH)) {
      throw new GounkiError("repeated_tag", { text: excerpt(name) });
    }
    this.tags[name] = old ? `${old}, ${value}` : value;
    if (name === "Position") this.#setStart(value);
    if (name === "Result") this.setScore(scoreAt(fold(value), 0)?.score ?? "*");
  }

  declare(score: Score, reason: string | undefined): void {
    this.setScore(score);
    this.#reason ??= reason;
    this.#isDeclared = true;
  }

  #setStart(text: string): void {
    this.root = this.node = { ...this.root, position: parseStart(text) };
    this.#judge = referee(this.root.position);
  }

  setScore(score: Score): void {
    if (score === "*") return;
    if (this.score !== "*" && this.score !== score) throw new GounkiError("wrong_result", { text: score });
    this.score = score;
  }

  /** Catches a lost line. People count either moves or plies, so one of the two must hold throughout. */
  checkNumber(number: number): void {
    if (this.suspended.length > 0) return;
    const { ply } = this.node;
    const counts = [(ply + Number(this.root.position.turn === "black")) >> 1, ply];
    const before = this.#offsets ?? counts.map((count) => (this.tags.Position ? number - count : 1));
    // Those who count plies number every one of them.
    const fits = [true, ply <= this.#numberedPly + 1];
    this.#numberedPly = ply;
    this.#offsets = before.map((offset, way) => (fits[way] && offset === number - counts[way]! ? offset : undefined));
    if (this.#offsets.some((offset) => offset !== undefined)) return;
    const way = before.findIndex((offset) => offset !== undefined);
    throw new GounkiError("move_number", { count: before[way]! + counts[way]! });
  }

  checkUnfinished(): void {
    if (this.suspended.length > 0 ? !canContinue(this.node) : this.ending || this.#isDeclared)
      throw new GounkiError("game_over");
  }

  addMove(move: Move): void {
    this.node = addMove(this.node, move);
    if (this.#lead) this.node.lead = this.#lead;
    this.#lead = undefined;
    this.#atVariationHead = false;
    for (const mark of this.#leadMarks.splice(0)) this.addMark(mark);
    if (this.suspended.length === 0) this.ending = this.#judge(move, this.node.position);
  }

  addComment(text: string): void {
    const comment = tidy(text);
    if (!comment) return;
    const append = (old: string | undefined): string => (old ? `${old} ${comment}` : comment);
    if (this.#atVariationHead) this.#lead = append(this.#lead);
    else this.node.comment = append(this.node.comment);
  }

  addMark(mark: number): void {
    if (this.#atVariationHead) this.#leadMarks.push(mark);
    else if (!this.node.marks) this.node.marks = [mark];
    else if (!this.node.marks.includes(mark)) this.node.marks.push(mark);
  }

  openVariation(): void {
    if (!this.node.parent || this.#atVariationHead) throw new GounkiError("stray_variation");
    if (this.suspended.length === MAX_NESTING) throw new GounkiError("too_deep", { count: MAX_NESTING });
    this.suspended.push(this.node);
    this.node = this.node.parent;
    this.#atVariationHead = true;
  }

  closeVariation(): void {
    const resumed = this.suspended.pop();
    if (!resumed) throw new GounkiError("unmatched", { text: ")" });
    this.node = resumed;
    this.#leadMarks = [];
    this.#atVariationHead = false;
    this.addComment(this.#lead ?? "");
    this.#lead = undefined;
  }

  finish(): GameRecord {
    if (this.suspended.length > 0) throw new GounkiError("unmatched", { text: "(" });
    return { tags: this.tags, root: this.root, result: this.#result() };
  }

  #result(): RecordResult | null {
    const { score, ending } = this;
    const reason = this.#reason ?? this.tags.Termination?.toLowerCase() ?? "";
    if (ending) {
      if (score !== "*" && WINNERS[score] !== ending.winner) throw new GounkiError("wrong_result", { text: score });
      return ending;
    }
    // A file that was cut short still says, at its top, how the game ended on the board.
    if (BOARD_REASONS.test(reason)) throw new GounkiError("wrong_result", { text: reason });
    // A bare "resigns" stands in place of a move.
    if (score === "*" && this.#isDeclared) return { winner: opponent(this.node.position.turn), reason };
    if (score === "*") return reason === "aborted" ? { winner: null, reason } : null;
    return { winner: WINNERS[score], reason: OTHER_REASONS.test(reason) ? reason : "unknown" };
  }
}
