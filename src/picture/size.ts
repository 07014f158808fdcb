import { HEIGHT, WIDTH } from "./drawing.ts";

/** Pixels for each unit of the drawing. */
export const SCALE = 0.6;
export const PICTURE_WIDTH = WIDTH * SCALE;
export const PICTURE_HEIGHT = HEIGHT * SCALE;
