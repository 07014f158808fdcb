// The modes that need more than widget.js anyway: a server, or the computer. They load when used.
import type { Catalog } from "../../text/say.ts";

export { challengeMode } from "./challenge-mode.ts";
export { computerMode, refutationAt } from "./computer-mode.ts";
export { fetchSubject } from "./fetch-subject.ts";
export { liveMode } from "./live-mode.ts";
export { tournamentMode } from "./tournament-mode.ts";

/** The build writes in the sentences of these modes, in the languages that widget.js has inside it. */
declare const CONNECTED_TEXTS: Record<string, Catalog[]>;
export const texts = CONNECTED_TEXTS;
