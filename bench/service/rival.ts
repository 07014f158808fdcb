import { fork } from "node:child_process";
import { type EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { run } from "../../scripts/run.ts";
import { call, type Mover, type System } from "./load.ts";

const FOLDER = join(import.meta.dirname, "rival");

type Socket = EventEmitter & { close(): void };

/** boardgame.io, played over its own socket protocol. With no `dataDir` it keeps its games in memory. */
export async function startBoardgameIo(dataDir?: string): Promise<System> {
  if (!existsSync(join(FOLDER, "node_modules"))) {
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: FOLDER, stdio: [0, 2, 2] });
  }
  const { io } = createRequire(`${FOLDER}/`)("socket.io-client");
  const env = { ...process.env, NODE_ENV: "production" };
  const server = fork(join(FOLDER, "server.js"), dataDir ? [dataDir] : [], { env, stdio: [0, 2, 2, "ipc"] });
  const origin = `http://127.0.0.1:${(await once(server, "message"))[0]}`;
  const sockets: Socket[] = [];

  async function open(): Promise<Mover> {
    const { matchID } = JSON.parse(await call("POST", `${origin}/games/gounki/create`, { numPlayers: 2 }));
    // One socket plays both sides, which spares boardgame.io a second copy of each update.
    const socket: Socket = io(`${origin}/gounki`, { transports: ["websocket"], forceNew: true });
    sockets.push(socket);
    socket.emit("sync", matchID, "0", undefined, 2);
    await once(socket, "sync");
    return async (move, ply) => {
      const playerID = String(ply % 2);
      socket.emit(
        "update",
        { type: "MAKE_MOVE", payload: { type: "play", args: [move], playerID } },
        ply,
        matchID,
        playerID,
      );
      const [, state] = await once(socket, "update", { signal: AbortSignal.timeout(30_000) });
      if (state.G.moves[ply] !== move) throw new Error(`boardgame.io did not play ${move}`);
    };
  }

  function close(): void {
    for (const socket of sockets) socket.close();
    server.kill();
  }
  return { open, close };
}
