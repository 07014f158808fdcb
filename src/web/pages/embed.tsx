// The iframe page: one widget, and nothing that touches storage.
const board = document.createElement("gounki-board");
board.setAttribute("game", location.pathname.split("/")[2] ?? "");
const query = new URLSearchParams(location.search);
for (const name of ["ply", "orientation", "mode"]) if (query.has(name)) board.setAttribute(name, query.get(name)!);
board.lang = query.get("lang") ?? navigator.language;

const main = document.createElement("main");
main.append(board);

const SCRIPT = "/widget.js";
// Until then, the shell's notice is there to tell of a failure.
await import(SCRIPT);
document.body.replaceChildren(main);

export {};
