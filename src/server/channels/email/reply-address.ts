import type { Color } from "../../../engine/index.ts";
import { ID } from "../../../game/id.ts";
import { deriveToken } from "../../secrets.ts";

/** The one turn that a reply address can play. */
export interface Turn {
  id: string;
  color: Color;
  ply: number;
  takebacks: number;
}

/** 100 bits, keyed by the seat's token, so that replacing the token ends every reply address. */
export const signTurn = async (seatToken: string, { id, color, ply, takebacks }: Turn): Promise<string> =>
  (await deriveToken(seatToken, `reply ${id} ${color} ${ply} ${takebacks}`)).slice(0, 20);

/** The `+` part adds at most 47 characters to the 64 that a local part may have. */
export async function replyAddress(from: string, seatToken: string, turn: Turn): Promise<string> {
  const tag = [turn.id, turn.color[0]! + turn.ply, turn.takebacks, await signTurn(seatToken, turn)].join("-");
  return from.replace("@", `+${tag}@`);
}

const TAG = new RegExp(String.raw`\+(${ID})-([wb])(\d{1,4})-(\d{1,2})-(\w{20})@`);

export function parseReplyAddress(address: string): { turn: Turn; signature: string } | undefined {
  const [, id, side, ply, takebacks, signature] = TAG.exec(address.toLowerCase()) ?? [];
  if (!id || !signature) return undefined;
  const color = side === "w" ? "white" : "black";
  return { turn: { id, color, ply: Number(ply), takebacks: Number(takebacks) }, signature };
}
