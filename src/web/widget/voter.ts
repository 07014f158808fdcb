// A reader's part in a crowd's game. The widget stores nothing, so they are one voter for as long as the page lasts.

import { v4 as randomUuid } from "uuid";
import type { Game, ProblemBody } from "../../api/index.ts";
import { SECOND } from "../../game/limits.ts";
import type { CrowdView } from "../../game/view.ts";
import { html } from "../board/dom.ts";
import { describeVote, drawTally, leadersOf } from "../board/tally.ts";
import type { Prompt, Viewer } from "./viewer.ts";

const TIMEOUT = 10 * SECOND;

/** This library also works on a blog that is served over plain HTTP, where `crypto.randomUUID` is missing. */
const VOTER = randomUuid();

/** The last vote in each game, which two boards of one page share. */
const cast = new Map<string, { move: string; ply: number }>();

export class Voter {
  readonly #viewer: Viewer;
  readonly #url: string;
  readonly #onGame: (game: Game) => void;
  readonly #timer = html("div", { role: "timer" });
  /** The server's time, less this device's. */
  clockOffset = 0;
  /** What became of a vote that was not counted, or is on its way. */
  notice = "";

  /** `url` is the game's address in the API. */
  constructor(viewer: Viewer, url: string, onGame: (game: Game) => void) {
    this.#viewer = viewer;
    this.#url = url;
    this.#onGame = onGame;
  }

  async #request(path: string, init: RequestInit): Promise<Game | ProblemBody> {
    const headers = { "accept-language": this.#viewer.say.lang };
    const signal = AbortSignal.timeout(TIMEOUT);
    return (await fetch(this.#url + path, { ...init, headers, credentials: "omit", signal })).json();
  }

  async #send(vote: { move: string; ply: number }): Promise<string> {
    const answer = await this.#request(`/votes/${VOTER}`, { method: "PUT", body: JSON.stringify(vote) });
    if (!("code" in answer)) {
      cast.set(this.#url, vote);
      this.#onGame(answer);
      return "";
    }
    if (answer.code !== "stale" && answer.code !== "game_over") return answer.detail;
    const game = await this.#request("", { cache: "no-cache" });
    if (!("code" in game)) this.#onGame(game);
    return this.#viewer.say("crowd.tooLate");
  }

  #tell(notice: string): void {
    this.notice = notice;
    this.#viewer.draw();
  }

  async #vote(move: string, ply: number): Promise<void> {
    const { say } = this.#viewer;
    this.#tell(say("site.sending"));
    this.#tell(await this.#send({ move, ply }).catch(() => say("crowd.unsent")));
  }

  /** Brings the time left up to date. */
  tick(crowd: CrowdView): void {
    const { say } = this.#viewer;
    this.#timer.textContent = `${describeVote(say, crowd, Date.now() + this.clockOffset)} · ${say("crowd.informalShort")}`;
  }

  /** The latest position while the crowd votes. Only who has voted sees the tally, so that it sways nobody. */
  prompt({ ply }: Game, crowd: CrowdView): Prompt {
    const { say, orientation } = this.#viewer;
    const last = cast.get(this.#url);
    const own = last?.ply === ply ? last.move : undefined;
    const leaders = leadersOf(crowd, own).map(({ move, count }) =>
      html("li", {}, `${move} `, html("b", {}, `${count}`)),
    );
    this.tick(crowd);
    return {
      status: [this.notice || (own ? say("crowd.voted", { move: own }) : say("crowd.how"))],
      instead: html("div", {}, own ? html("ol", { "aria-label": say("crowd.tally") }, ...leaders) : "", this.#timer),
      overlay: own ? drawTally(crowd, own, orientation) : [],
      confirm: true,
      confirmLabel: (move) => say("crowd.voteFor", { move }),
      onMove: (move) => this.#vote(this.#viewer.textOf(move), ply),
    };
  }
}
