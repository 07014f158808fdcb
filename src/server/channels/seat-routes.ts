import type { SeatView } from "../../api/index.ts";
import { isLocal } from "../env.ts";
import { inRoom, type SeatInput } from "../http/lookup.ts";
import { type Context, originOf } from "../http/request.ts";
import { refuse } from "../problem.ts";
import type { Stub } from "../stubs.ts";
import { isAllowedDestination } from "./destination.ts";

// What the routes of every channel share.

export type Edit = Parameters<Stub["editChannel"]>[1];

export const destinationIn = (c: Context, url: string): URL =>
  isAllowedDestination(url, isLocal(c.env, originOf(c))) ? new URL(url) : refuse("bad_destination");

/** A handler that makes one edit, and answers with the seat. */
export const editingSeat =
  (edit: Edit) =>
  async (c: Context, { params, token }: SeatInput): Promise<{ status: 200; body: SeatView }> => ({
    status: 200,
    body: (await inRoom(c, params.id, (room) => room.editChannel(token, edit))).seat,
  });
