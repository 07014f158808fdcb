import type { PlayerView, SeatView } from "../../api/index.ts";
import type { Env } from "../env.ts";
import { isLocal } from "../env.ts";
import { type Context, originOf } from "../http/request.ts";
import type { SeatInput } from "../http/resource.ts";
import { ask } from "../objects/call.ts";
import { playerOfKey } from "../owner.ts";
import { refuse } from "../problem.ts";
import { isAllowedDestination } from "./destination.ts";

// What the routes of every channel share.

// These come by way of the objects, since the list of channels imports this file.
export type Subscriptions = NonNullable<
  Awaited<ReturnType<ReturnType<Env["PLAYERS"]["getByName"]>["withSecrets"]>>
>["subscriptions"];
export type Edit = Parameters<ReturnType<Env["ROOMS"]["getByName"]>["editChannel"]>[1];

export const destinationIn = (c: Context, url: string): URL =>
  isAllowedDestination(url, isLocal(c.env, originOf(c))) ? new URL(url) : refuse("bad_destination");

/** Makes one edit for whoever a request names, and gives how they then stand. */
export type Editor<Input, View> = (
  c: Context,
  input: Input,
  edit: Edit,
) => Promise<{ view: View; subscriptions: Subscriptions }>;

export const editSeat: Editor<SeatInput, SeatView> = async (c, { params, token }, edit) => {
  const { seat, subscriptions } = await ask(c.env.ROOMS, params.id, (room) => room.editChannel(token, edit));
  return { view: seat, subscriptions };
};

export const editPlayer: Editor<{ token: string }, PlayerView> = async (c, { token }, edit) => {
  const { player, subscriptions } = await ask(c.env.PLAYERS, playerOfKey(token), (stub) =>
    stub.editChannel(token, edit),
  );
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
