// The modes that need more than widget.js anyway: a server, or the computer. They load when used.
export { challengeMode } from "./challenge-mode.ts";
export { computerMode } from "./computer-mode.ts";
export { liveMode } from "./live-mode.ts";
export { tournamentMode } from "./tournament-mode.ts";
