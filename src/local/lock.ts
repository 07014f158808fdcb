import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;

/** A database that is collected as garbage lets go of its lock. */
const held = new Set<DatabaseSync>();

/**
 * Claims a data folder until the returned function is called. SQLite is Node's only way to a lock of the
 * operating system's own, which ends with its process however that dies.
 */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true });
  const lock = new DatabaseSync(join(folder, "lock"));
  try {
    // The wait is for a server that is just stopping.
    lock.exec("PRAGMA busy_timeout = 500; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    lock.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new Error(
      `another server is using ${folder}, and two would lose each other's moves. Stop it, or choose another folder with DATA_DIR=.`,
    );
  }
  held.add(lock);
  return () => {
    if (held.delete(lock)) lock.close();
  };
}
