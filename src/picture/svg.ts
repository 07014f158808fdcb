import { drawGround, drawPlay, HEIGHT, type Scene, WIDTH } from "./drawing.ts";
import { elementOf, type Shape } from "./shapes.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "./size.ts";

export const toMarkup = (shapes: readonly Shape[]): string =>
  shapes
    .map(elementOf)
    .map(([tag, { class: _paint, ...attributes }, text]) => {
      const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value}"`);
      return `<${tag}${written.join("")}>${text}</${tag}>`;
    })
    .join("");

export const toSvg = (scene: Scene): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${PICTURE_WIDTH}" ` +
  `height="${PICTURE_HEIGHT}" font-family="sans-serif">${toMarkup([...drawGround(scene.orientation), ...drawPlay(scene)])}</svg>`;
