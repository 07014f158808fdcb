import { SECOND } from "../game/limits.ts";
import { app } from "./app.ts";
import type { SmtpSender } from "./channels/email/mailer.ts";
import type { SendError } from "./channels/email/refusals.ts";
import type { SmtpServer } from "./channels/email/settings.ts";
import type { Message } from "./channels/email/smtp.ts";
import { describeError, log } from "./log.ts";
import { RemoteObject } from "./objects/rpc.ts";
import type { Taker } from "./player/challenge-games.ts";
import { type Found, findGame } from "./player/find.ts";
import { mergePlayers, type Turns } from "./player/turns.ts";
import { type ReplyReader, takeReply } from "./replies/receive.ts";
import { waitAtMost } from "./timeout.ts";

const LONGEST_TURN = 5 * SECOND;

/** The Free plan gives a Worker 10 ms of CPU, and an object 30 s. So long work is done here. It stores nothing. */
export class HeavyWork extends RemoteObject implements Turns, ReplyReader, SmtpSender {
  #lastTurn: Promise<unknown> = Promise.resolve();

  /** The Worker has counted the request already. */
  override async fetch(request: Request): Promise<Response> {
    return app.fetch(
      request,
      { ...this.env, HEAVY_WORK: undefined, LIMITER: undefined },
      this.ctx as unknown as ExecutionContext,
    );
  }

  /** Does some work once all that came before it has ended. Work that hangs is not waited for. */
  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = this.#lastTurn.then(() => waitAtMost(LONGEST_TURN, turn));
    return turn;
  }

  find(key: string, taker: Taker, wish: string): Promise<Found> {
    return this.#inTurn(() => findGame(this.env, key, taker, wish));
  }

  merge(successorKey: string, key: string): ReturnType<Turns["merge"]> {
    // A merge that is slow gives up well before the next may begin.
    return this.#inTurn(() => mergePlayers(this.env, successorKey, key, Date.now() + LONGEST_TURN / 2));
  }

  async sendMail(server: SmtpServer, message: Message): Promise<SendError | undefined> {
    const { sendBySmtp } = await import("./channels/email/smtp.ts");
    return sendBySmtp(server, message).then(
      () => undefined,
      ({ code, command, responseCode, response }: SendError) => {
        // A socket that is stuck in its TLS handshake cannot be closed, and would keep this object awake and billed.
        if (code === "ETIMEDOUT") setTimeout(() => this.ctx.abort("The mail server has stalled"), SECOND);
        return { code, command, responseCode, response };
      },
    );
  }

  takeReply(to: string, raw: Uint8Array): Promise<string | undefined> {
    return takeReply(this.env, to, raw).catch((error) => {
      log("reply_failed", { error: describeError(error) });
      throw error;
    });
  }
}
