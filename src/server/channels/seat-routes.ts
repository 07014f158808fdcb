import type { PlayerView, SeatView } from "../../api/index.ts";
import { isLocal } from "../env.ts";
import type { SeatInput } from "../http/game-cache.ts";
import { inRoom } from "../http/game-cache.ts";
import { type Context, originOf } from "../http/request.ts";
import { refuse } from "../problem.ts";
import type { PlayerStub } from "../stubs.ts";
import { askPlayer, type Stub } from "../stubs.ts";
import { isAllowedDestination } from "./destination.ts";

// What the routes of every channel share.

// These come by way of the objects, since the list of channels imports this file.
export type Subscriptions = NonNullable<Awaited<ReturnType<PlayerStub["withSecrets"]>>>["subscriptions"];
export type Edit = Parameters<Stub["editChannel"]>[1];

export const destinationIn = (c: Context, url: string): URL =>
  isAllowedDestination(url, isLocal(c.env, originOf(c))) ? new URL(url) : refuse("bad_destination");

/** Makes one edit for whoever a request names, and gives how they then stand. */
export type Editor<Input, View> = (
  c: Context,
  input: Input,
  edit: Edit,
) => Promise<{ view: View; subscriptions: Subscriptions }>;

export const editSeat: Editor<SeatInput, SeatView> = async (c, { params, token }, edit) => {
  const { seat, subscriptions } = await inRoom(c, params.id, (room) => room.editChannel(token, edit));
  return { view: seat, subscriptions };
};

export const editPlayer: Editor<{ token: string }, PlayerView> = async (c, { token }, edit) => {
  const { player, subscriptions } = await askPlayer(c.env, token, (stub) => stub.editChannel(token, edit));
  return { view: player, subscriptions };
};

/** A handler that makes one edit, and answers with the seat or the player. */
export const editing =
  <Input, View>(editor: Editor<Input, View>, edit: Edit) =>
  async (c: Context, input: Input): Promise<{ status: 200; body: View }> => ({
    status: 200,
    body: (await editor(c, input, edit)).view,
  });

export const editingSeat = (edit: Edit): ReturnType<typeof editing<SeatInput, SeatView>> => editing(editSeat, edit);
