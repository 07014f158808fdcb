import { COLORS, type Color, positionAfter } from "../../engine/index.ts";
import { decide } from "../../game/commands.ts";
import { sameSecret } from "../../game/seats.ts";
import { inboxHash } from "../db/addresses.ts";
import type { Email } from "../notify/channels.ts";
import { candidatesAmong, type Mention } from "../notify/find-move.ts";
import { signTurn, type Turn } from "../notify/reply-address.ts";
import { refuse, reply } from "../problem.ts";
import type { Keeper } from "./keeper.ts";
import { announceTurn, countExtra, removeChannel, sameAddress } from "./subscriptions.ts";

// What the owner of an address can do without a seat's token.

const MAX_LISTED = 5;

export interface MailedReply {
  turn: Turn;
  signature: string;
  sender: string;
  messageId: string | undefined;
  mentions: Mention[];
}

export function findConfirmable(keeper: Keeper, token: string): { color: Color; email: Email } {
  const { channels } = keeper.current(Date.now());
  const holds = (email: Email | undefined): boolean => !!email && sameSecret(email.confirmToken, token);
  const color = COLORS.find((seat) => holds(channels[seat].email)) ?? refuse("bad_link");
  return { color, email: channels[color].email! };
}

export function confirmAddress(keeper: Keeper, token: string): void {
  const { color, email } = findConfirmable(keeper, token);
  if (email.confirmed) return;
  const { match } = keeper.state!;
  keeper.commit({
    edit(channels, outbox) {
      channels[color].email!.confirmed = true;
      return announceTurn({
        match,
        color,
        channels: channels[color],
        outbox,
        watching: keeper.sockets.isWatching(color),
      });
    },
  });
}

export async function unsubscribe(keeper: Keeper, hash: string): Promise<void> {
  for (const color of COLORS) {
    const addressNow = (): string | undefined => keeper.state?.channels[color].email?.address;
    const address = addressNow();
    if (!address || (await inboxHash(address)) !== hash || addressNow() !== address) continue;
    keeper.commit({
      edit: (channels, outbox) => void removeChannel({ channels: channels[color], color, outbox }, "email"),
    });
  }
}

/** Plays the move in a reply, or queues an answer that says why not. False if the sender has no right to it. */
export async function receiveReply(keeper: Keeper, mail: MailedReply): Promise<boolean> {
  const { turn, mentions, messageId } = mail;
  const { color, ply, takebacks } = turn;
  const tokenNow = (): string | undefined => keeper.state?.match.seats[color]?.token;
  const token = tokenNow();
  if (!token || !sameSecret(await signTurn(token, turn), mail.signature) || tokenNow() !== token) return false;

  const now = Date.now();
  const { match, channels } = keeper.current(now);
  const { email } = channels[color];
  if (!email?.confirmed || !sameAddress(email.address, mail.sender)) return false;
  if (messageId && messageId === email.answered) return true;

  // The turn that the mail answers, so that a second delivery is read as the first was.
  const history = match.moves.slice(0, ply);
  const candidates = candidatesAmong(mentions, positionAfter(match.start, history), history.at(-1));
  const moves = candidates.slice(0, MAX_LISTED).map(({ move }) => move);
  const played =
    candidates.length === 1 && !candidates[0]!.doubtful
      ? reply(() => decide(match, color, { type: "move", move: moves[0]!, ply, takebacks }, now))
      : undefined;
  if (played && "value" in played) {
    if (played.value.changed) keeper.commit({ step: played.value });
    return true;
  }
  keeper.commit({
    edit(edited, outbox) {
      edited[color].email!.answered = messageId;
      // The limit also ends a loop with an auto-responder that does not say what it is.
      if (!email.enabled || !countExtra(edited[color])) return [];
      outbox.hurry(`${color}:email`);
      return [{ lane: `${color}:email`, job: { kind: "answer", moves, problem: played?.problem } }];
    },
  });
  return true;
}
