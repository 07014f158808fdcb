import type { Message } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import type { Channels } from "../notify/channels.ts";

/** Raise it, and convert older states in `load`, whenever what is stored changes shape. */
const FORMAT = 1;

export interface RoomState {
  match: Match;
  channels: Record<Color, Channels>;
  /** The site's address, for links in what the alarm sends. */
  origin: string;
}

/** No index: each entry would be one more row written. */
const TABLES = `
  CREATE TABLE IF NOT EXISTS state (id INTEGER PRIMARY KEY, format INTEGER NOT NULL, json TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY, lane TEXT NOT NULL, key TEXT NOT NULL,
    due INTEGER NOT NULL, attempts INTEGER NOT NULL, job TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, author TEXT NOT NULL, ply INTEGER NOT NULL,
    at TEXT NOT NULL, text TEXT NOT NULL);`;

/** A game is one row, so that a move writes one row. Tables exist only once there is a game. */
export class Store {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  load(): RoomState | "removed" | undefined {
    if (this.#sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'state'").toArray().length === 0) return undefined;
    const { format, json } = this.#sql.exec<{ format: number; json: string }>("SELECT format, json FROM state").one();
    if (format > FORMAT) throw new Error(`This game is stored in format ${format}, which a later release wrote`);
    return JSON.parse(json);
  }

  create(state: RoomState | "removed"): void {
    this.#sql.exec(TABLES);
    this.#sql.exec("INSERT OR REPLACE INTO state VALUES (1, ?, ?)", FORMAT, JSON.stringify(state));
  }

  save(state: RoomState): void {
    this.#sql.exec("UPDATE state SET format = ?, json = ?", FORMAT, JSON.stringify(state));
  }

  addMessage({ by, ply, at, text }: Message): void {
    this.#sql.exec("INSERT INTO messages (author, ply, at, text) VALUES (?, ?, ?, ?)", by, ply, at, text);
  }

  messages(): Message[] {
    type Row = { by: Color; ply: number; at: string; text: string };
    return this.#sql.exec<Row>(`SELECT author AS "by", text, ply, at FROM messages ORDER BY id`).toArray();
  }
}
