import type { Color } from "../../../engine/index.ts";
import { ID } from "../../../game/id.ts";
import type { Offer } from "../../../game/match.ts";
import { deriveToken } from "../../secrets.ts";

/** The one turn that a reply address can play. */
export interface Turn {
  id: string;
  color: Color;
  ply: number;
  takebacks: number;
  /** The move, offer or command that the mail asked about, so that "yes" or "accept" can mean nothing else. */
  topic?: string;
}

/** `legalMoves` are those of the turn, sorted as in the API. */
export const moveTopic = (legalMoves: readonly string[], move: string): string =>
  `m${legalMoves.indexOf(move).toString(36)}`;

export const askedMove = (legalMoves: readonly string[], topic = ""): string | undefined =>
  topic.startsWith("m") ? legalMoves[Number.parseInt(topic.slice(1), 36)] : undefined;

/** An offer's id ends with the version of the game that it was made in. */
const numberOf = (offer: Offer | null): string => Number(offer?.id.split("-")[1] ?? 0).toString(36);

export const offerTopic = (offer: Offer): string => `o${numberOf(offer)}`;

export const COMMANDS = ["resign", "accept", "decline"] as const;
export type Command = (typeof COMMANDS)[number];

/** A command's topic is its first letter, and the offer that was open. */
export const commandTopic = (command: Command, offer: Offer | null): string => command[0] + numberOf(offer);

export const askedCommand = (topic = ""): Command | undefined => COMMANDS.find((command) => command[0] === topic[0]);

export const isAboutOffer = (offer: Offer, topic = ""): boolean =>
  !topic.startsWith("m") && topic.slice(1) === numberOf(offer);

/**
 * The signature has 100 bits, or 80 where a topic needs the room. It is keyed by the seat's token, so that replacing the token
 * ends every reply address.
 */
export function signTurn(seatToken: string, { id, color, ply, takebacks, topic }: Turn): string {
  const turn = `reply ${id} ${color} ${ply} ${takebacks}`;
  return deriveToken(seatToken, topic ? `${turn} ${topic}` : turn).slice(0, topic ? 16 : 20);
}

/** The `+` part adds at most 48 characters to the 64 that a local part may have. */
export function replyAddress(from: string, seatToken: string, turn: Turn): string {
  const { id, color, ply, takebacks, topic } = turn;
  const tag = [id, color[0]! + ply, takebacks, ...(topic ? [topic] : []), signTurn(seatToken, turn)];
  return from.replace("@", `+${tag.join("-")}@`);
}

const TAG = new RegExp(String.raw`\+(${ID})-([wb])(\d{1,4})-(\d{1,2})-(?:([morad]\w{1,5})-)?(\w{16,20})@`);

export function parseReplyAddress(address: string): { turn: Turn; signature: string } | undefined {
  const [, id, side, ply, takebacks, topic, signature] = TAG.exec(address.toLowerCase()) ?? [];
  if (!id || !signature) return undefined;
  const color = side === "w" ? "white" : "black";
  return { turn: { id, color, ply: Number(ply), takebacks: Number(takebacks), topic }, signature };
}

/** The secret in an invite's reply address. It cannot be turned back into the mail's link. */
export const signInvite = (token: string): string => deriveToken(token, "reply").slice(0, 20);

export const inviteAddress = (from: string, game: string, token: string): string =>
  from.replace("@", `+${game}-join-${signInvite(token)}@`);

const INVITE_TAG = new RegExp(String.raw`\+(${ID})-join-(\w{20})@`);

export function parseInviteAddress(address: string): { game: string; signature: string } | undefined {
  const [, game, signature] = INVITE_TAG.exec(address.toLowerCase()) ?? [];
  return game && signature ? { game, signature } : undefined;
}
