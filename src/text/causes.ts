import { CAUSES, type ErrorCode } from "../engine/errors.ts";
import type { Cause } from "../game/problem.ts";
import type { Say } from "./phrase.ts";

const FRENCH: Record<ErrorCode, string> = {
  unreadable_move: "« {text} » n’est pas un coup comme b2-b3 ou b2*c3,c4",
  bad_cell: "{cell} n’est pas une case",
  no_piece: "il n’y a pas de pièce en {cell}",
  opponent_piece: "la pièce en {cell} est à l’adversaire",
  backward: "rien ne recule",
  round_direction: "un rond avance en diagonale",
  square_direction: "un carré avance ou va de côté",
  round_range: "chaque rond donne un pas, et cette pile en a {count}",
  square_range: "chaque carré donne un pas, et cette pile en a {count}",
  crooked: "un déplacement ne peut pas changer de forme ou de direction",
  blocked: "{cell} est sur le passage",
  too_high: "la pile en {cell} aurait {count} pièces, et la limite est de trois",
  same_cell: "un déplacement doit finir sur une autre case",
  out_of_reach: "la sortie est hors de portée",
  single_piece: "une pièce seule ne se déploie pas",
  step_count: "un déploiement pose chaque pièce : cette pile fait {count} pas",
  not_a_step: "{cell} n’est pas à un pas de {from}",
  no_round_left: "la pile n’a plus de rond pour aller en {cell}",
  no_square_left: "la pile n’a plus de carré pour aller en {cell}",
  rounds_turn: "les ronds gardent leur direction",
  squares_turn: "les carrés gardent leur direction",
  shape_order: "toutes les pièces d’une forme passent avant l’autre",
  deploy_capture: "un déploiement ne peut pas prendre en {cell}",
  game_over: "la partie est déjà finie",
  position_form: "une position a huit rangées séparées par /, une espace, puis w ou b",
  rank_length: "la rangée {rank} a {count} cases au lieu de 8",
  bad_stack: "« {text} » n’est pas une pile de une à trois pièces d’un camp",
  empty_side: "chaque camp doit avoir une pièce",
  too_many_pieces: "un camp a au plus 8 pièces de chaque forme",
  no_game: "il n’y a pas de partie dans ce texte",
  bad_tag: 'une balise s’écrit [Nom "valeur"]',
  repeated_tag: "la balise {text} a deux valeurs",
  bad_sgf: "« {text} » est illisible dans une partie de Boardspace",
  unmatched: "« {text} » n’a pas son pendant",
  stray_variation: "une variante doit suivre un coup",
  move_number: "le coup {count} était attendu ici",
  wrong_result: "le résultat « {text} » contredit le reste de la partie",
  too_long: "un fichier a au plus {count} caractères",
  too_many_games: "un fichier a au plus {count} parties",
  too_deep: "une variante a au plus {count} niveaux",
};

/** An engine error in words, without a capital or a full stop. */
export function describeCause(say: Say, { code, facts, place }: Cause): string {
  const where = place ? say(["line {line}, {move}: ", "ligne {line}, {move} : "], { ...place }) : "";
  return where + say([CAUSES[code], FRENCH[code]], facts);
}
