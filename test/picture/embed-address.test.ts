import { expect, test } from "vitest";
import { attributesAt, embedFragment } from "../../src/picture/embed-address.ts";

const POSITION = "7s/1S6/8/8/8/8/8/8 w";
const ANNOTATED = { moves: "1. d1-c2+! {50% & #?secret=é} a7*a6,b6", path: "d1-c2+", orientation: "black" };

test.each([
  ["/embed/k3v9q2m7x1abt8wd?ply=2#?secret=x", { game: "k3v9q2m7x1abt8wd", ply: "2" }],
  [`/embed${embedFragment(ANNOTATED)}#?secret=x`, ANNOTATED],
  ["/embed/record?mode=puzzle#record=b2-b3", { mode: "puzzle", moves: "b2-b3" }],
  [`/embed#record=${POSITION}`, { position: POSITION }],
  [`/embed#record=[Position "${POSITION}"] *`, { position: POSITION }],
  ["/embed#record=b2-b3&onclick=x&game=https://other.example/g/k3v9q2m7x1abt8wd", { moves: "b2-b3" }],
])("the frame at %s", (address, attributes) => {
  expect(attributesAt(new URL(address, "https://gounki.example"))).toEqual(attributes);
});
