import type { Color } from "../engine/index.ts";
import type { Pairing } from "../game/seats.ts";
import type { Owner } from "./owner.ts";

/** All that a room needs to begin a game with both seats filled. */
export interface Opening extends Pairing {
  origin: string;
  owners?: Partial<Record<Color, Owner>>;
  /** The challenge in which the game holds a place, and its owner. */
  challenge?: { id: string; player: string };
}
