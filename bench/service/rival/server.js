// Gounki on boardgame.io, with our engine. With a folder as its argument it uses FlatFile; else, memory.
import boardgame from "boardgame.io/dist/cjs/server.js";
import {
  formatMove,
  formatPosition,
  legalMoves,
  parseMove,
  parsePosition,
  play,
  START,
} from "../../../src/engine/index.ts";

const gounki = {
  name: "gounki",
  setup: () => ({ position: START, moves: [], legalMoves: [] }),
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  moves: {
    /** @param {{ G: { position: string, moves: string[], legalMoves: string[] } }} state @param {string} text */
    play({ G }, text) {
      const before = parsePosition(G.position);
      const after = play(before, parseMove(before, text));
      G.position = formatPosition(after);
      G.moves.push(text);
      G.legalMoves = legalMoves(after).map((move) => formatMove(after, move));
    },
  },
};

const dir = process.argv[2];
const server = boardgame.Server({
  games: [gounki],
  origins: [],
  db: dir ? new boardgame.FlatFile({ dir }) : undefined,
});
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
process.send(appServer.address().port);
process.on("disconnect", () => process.exit());
