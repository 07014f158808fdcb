// Takes a reply to a mailed invite.

import type { Email } from "postal-mime";
import { Name } from "../../api/fields.ts";
import { MAX_NAME_LENGTH } from "../../game/limits.ts";
import { inEnglish } from "../../text/languages.ts";
import { describeProblem } from "../../text/problems.ts";
import type { Env } from "../env.ts";
import { sameInbox } from "../inbox.ts";
import { RETRY } from "../objects/rpc.ts";
import { refusalIn } from "../problem.ts";
import type { FoundInvite } from "../room/mailed-invites.ts";
import { roomAt } from "../room/room.ts";
import { acceptForInbox } from "../subscribers/invites.ts";
import { hasSecondThought, withoutGreeting } from "./courtesies.ts";
import { htmlToText } from "./html.ts";
import { ownWords } from "./own-words.ts";
import { situationOf } from "./situation.ts";
import { anyOf, simplify, WORD_END, wordsOf } from "./words.ts";

const YES = new RegExp(`^${anyOf("yes", "agree", "accept")}${WORD_END}`);
const NO = new RegExp(`^${anyOf("no", "decline")}(?:[ ,]+${anyOf("goodbye")})?[ .!]*$`);

/** Taking a seat plays no move, so the first line decides. A short doubt under it is asked about once, since it may be a footer. */
function readAnswer(text: string, { game, answered }: FoundInvite): "yes" | "no" | undefined {
  const situation = situationOf(
    { game, messages: [] },
    { color: game.players.white ? "black" : "white", ply: game.ply },
  );
  const [first = "", second = ""] = withoutGreeting(ownWords(text, situation).lines, situation).map(simplify);
  if (NO.test(first)) return "no";
  const doubts =
    hasSecondThought(first.replace(YES, "")) || (!answered && wordsOf(second).length <= 8 && hasSecondThought(second));
  return YES.test(first) && !doubts ? "yes" : undefined;
}

/** Some programs give the address as the name, and the opponent's friends must not read that. */
function nameIn({ from }: Email): string {
  const name = [...(from?.name ?? "")].reduce(
    (start, letter) => ((start + letter).length > MAX_NAME_LENGTH ? start : start + letter),
    "",
  );
  return name.includes("@") ? "" : (Name.safeParse(name).data ?? "");
}

async function carryOut(
  env: Env,
  { game, signature }: { game: string; signature: string },
  mail: Email,
  mailKey: string,
): Promise<boolean> {
  const { mailedInvites } = roomAt(env, game, RETRY);
  const found = await mailedInvites.find({ signature }, true);
  if (!sameInbox(found.address, mail.from?.address ?? "")) return false;
  const answer = readAnswer(mail.text ?? "", found) ?? (mail.html && readAnswer(await htmlToText(mail.html), found));
  // Whoever has joined must hear that this reply, which may hold a move, did nothing.
  if (found.game.status !== "waiting" && answer !== "yes") return false;
  // A reply cannot agree to the public archive, which would show the name of its mail.
  if (answer === "yes") await acceptForInbox(env, found, { name: nameIn(mail), listed: false });
  else if (answer === "no") await mailedInvites.note(found.token, { status: "declined" });
  else await mailedInvites.answer(found.token, mailKey);
  return true;
}

/** Gives the reason if the mail must be refused. */
export async function answerInvite(...reply: Parameters<typeof carryOut>): Promise<string | undefined> {
  const outcome = await carryOut(...reply).catch(refusalIn);
  if (typeof outcome === "object") return describeProblem(inEnglish, outcome);
  return outcome ? undefined : inEnglish("replies.badAddress");
}
