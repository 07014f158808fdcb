/** English causes. They live here so that the engine needs no import; text/causes.ts translates them. */
export const CAUSES = {
  unreadable_move: "“{text}” is not a move; write one like b2-b3 or b2*c3,c4",
  bad_cell: "{cell} is not a cell",
  no_piece: "there is no piece on {cell}",
  opponent_piece: "the piece on {cell} belongs to the opponent",
  backward: "nothing moves backward",
  round_direction: "a round moves diagonally forward",
  square_direction: "a square moves forward or sideways",
  round_range: "each round gives a range of one, and this stack has {count}",
  square_range: "each square gives a range of one, and this stack has {count}",
  crooked: "a move cannot mix shapes or turn",
  blocked: "{cell} is in the way",
  too_high: "the stack on {cell} would hold {count}, and three is the limit",
  same_cell: "a move must end on another cell",
  out_of_reach: "the far edge is out of reach",
  single_piece: "a single piece cannot deploy",
  step_count: "a deployment must place every piece: this stack takes {count} steps",
  not_a_step: "{cell} is not one step from {from}",
  no_round_left: "the stack has no round left for the step to {cell}",
  no_square_left: "the stack has no square left for the step to {cell}",
  rounds_turn: "rounds must keep their direction",
  squares_turn: "squares must keep their direction",
  shape_order: "all of one shape go before the other",
  deploy_capture: "a deployment cannot capture on {cell}",
  game_over: "the game is already over",
  position_form: "a position is eight ranks joined by /, a space, then w or b",
  rank_length: "rank {rank} has {count} cells instead of 8",
  bad_stack: "“{text}” is not one to three pieces of one side",
  empty_side: "each side needs at least one piece",
  too_many_pieces: "a side has at most 8 of each shape",
  bad_encoding: "the encoding of this file cannot be read; save it as UTF-8",
  no_game: "there is no game in this text",
  bad_tag: 'a tag is written [Name "value"]',
  repeated_tag: "the tag {text} has two values",
  bad_sgf: "“{text}” cannot be read in a Boardspace game",
  unmatched: "“{text}” has no match",
  stray_variation: "a variation must follow a move",
  null_move: "a null move cannot stand in the main line, since nobody may pass",
  move_number: "move {count} was expected here",
  wrong_result: "the result “{text}” contradicts the rest of the record",
  too_long: "a record holds at most {count} characters",
  too_many_games: "a record holds at most {count} games",
  too_deep: "variations nest at most {count} deep",
} as const;

/** Why a move, position or record was refused, such as `blocked`. */
export type ErrorCode = keyof typeof CAUSES;
/** The values in an error's message, such as the `cell` that is in the way. */
export type Facts = Readonly<Record<string, string | number>>;

/** Where in a record the error lies. */
export interface Place {
  readonly line: number;
  readonly move: string;
}

export const fillIn = (template: string, facts: Facts): string =>
  template.replace(/\{(\w+)\}/g, (_, name: string) => String(facts[name]));

/** What bad input throws. `message` is in English; `code` and `facts` let a program word it otherwise. */
export class GounkiError extends Error {
  override readonly name = "GounkiError";
  readonly code: ErrorCode;
  readonly facts: Facts;
  readonly place: Place | undefined;

  constructor(code: ErrorCode, facts: Facts = {}, place?: Place) {
    super((place ? `line ${place.line}, ${place.move}: ` : "") + fillIn(CAUSES[code], facts));
    this.code = code;
    this.facts = facts;
    this.place = place;
  }
}

/** Keeps quoted input short, whatever was sent. */
export const excerpt = (text: string): string =>
  text.length > 30 ? `${[...text.slice(0, 60)].slice(0, 29).join("")}…` : text;
