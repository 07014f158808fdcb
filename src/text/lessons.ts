import type { Phrase, Phrases } from "./phrase.ts";
import { RULES } from "./rules.ts";

export interface Lesson {
  title: Phrase;
  rule: Phrase;
  task: Phrase;
  /** Said after a legal move that is not the one wanted. */
  hint: Phrase;
  position: string;
  solution: string;
}

const TO_THE_MARK: Phrase = ["The dashed outline shows where to go.", "Les pointillés montrent où aller."];

export const LESSONS: readonly Lesson[] = [
  {
    title: ["The round", "Le rond"],
    rule: RULES.round,
    task: ["Tap the white round, then take it to e4.", "Touchez le rond blanc, puis menez-le en e4."],
    hint: TO_THE_MARK,
    position: "7s/8/8/8/8/3R4/8/8 w",
    solution: "d3-e4",
  },
  {
    title: ["The square", "Le carré"],
    rule: RULES.square,
    task: ["Take the square to c3.", "Menez le carré en c3."],
    hint: TO_THE_MARK,
    position: "7s/8/8/8/8/3S4/8/8 w",
    solution: "d3-c3",
  },
  {
    title: ["Capturing", "La prise"],
    rule: RULES.capture,
    task: ["Capture something.", "Prenez quelque chose."],
    hint: [
      "It captures nothing. Which enemy is on the round’s diagonal?",
      "Il ne prend rien. Quel adversaire est sur la diagonale du rond ?",
    ],
    position: "8/8/8/3s(rs)3/3R4/8/8/8 w",
    solution: "d4xe5",
  },
  {
    title: ["Stacking", "Les piles"],
    rule: RULES.stacking,
    task: ["Make a stack of two.", "Formez une pile de deux."],
    hint: [
      "The pieces are still apart. Move the round onto the square.",
      "Les pièces sont encore séparées. Posez le rond sur le carré.",
    ],
    position: "7s/8/8/8/8/3S4/2R5/8 w",
    solution: "c2-d3+",
  },
  {
    title: ["A stack’s range", "La portée d’une pile"],
    rule: RULES.range,
    task: ["Capture the piece that is within reach.", "Prenez la pièce qui est à votre portée."],
    hint: [
      "Two rounds give two diagonal steps; one square gives only one straight step.",
      "Deux ronds donnent deux pas en diagonale ; un carré, un seul pas droit.",
    ],
    position: "8/8/8/2s1r3/8/2(RRS)5/8/8 w",
    solution: "c3xe5",
  },
  {
    title: ["Deploying", "Le déploiement"],
    rule: RULES.deployment,
    task: [
      "Tap the stack, choose Deploy, and leave pieces on e4 and e5.",
      "Touchez la pile, choisissez Déployer, et déposez vos pièces en e4 et e5.",
    ],
    hint: [
      "Choose Deploy, step diagonally to e4, then straight on to e5.",
      "Choisissez Déployer, allez en diagonale en e4, puis tout droit en e5.",
    ],
    position: "7s/8/8/8/8/3(RS)4/8/8 w",
    solution: "d3*e4,e5",
  },
  {
    title: ["Bouncing", "Le rebond"],
    rule: RULES.bounce,
    task: ["Capture the square by bouncing.", "Prenez le carré grâce à un rebond."],
    hint: [
      "Two steps to the left pass through a4 and come back to b5.",
      "Deux pas vers la gauche passent par a4 et reviennent en b5.",
    ],
    position: "7r/8/8/1s6/8/1(RR)6/8/8 w",
    solution: "b3xb5",
  },
  {
    title: ["Getting out", "La sortie"],
    rule: RULES.exit,
    task: [
      "Win: tap your piece, then the strip beyond the far rank.",
      "Gagnez : touchez votre pièce, puis la bande après la dernière rangée.",
    ],
    hint: [
      "Black would get out first. Go forward, off the board.",
      "Les Noirs sortiraient avant vous. Avancez hors du plateau.",
    ],
    position: "4S3/8/8/8/8/8/8/1r6 w",
    solution: "e8-OUT",
  },
  {
    title: ["The long dash", "La grande course"],
    rule: [
      "A deployment takes one step for every piece, so a mixed stack goes further that way. It wins as soon as a step gets out.",
      "Un déploiement fait un pas par pièce : une pile mixte va donc plus loin ainsi. Il gagne dès qu’un pas sort du plateau.",
    ],
    task: ["Win in one turn.", "Gagnez en un coup."],
    hint: [
      "You need all three steps. Deploy the rounds to the right, then the square.",
      "Il faut les trois pas. Déployez les ronds vers la droite, puis le carré.",
    ],
    position: "8/2sr4/3(RRS)4/8/8/8/8/1r6 w",
    solution: "d6*e7,f8,OUT",
  },
];

export const LEARN = {
  progress: ["Lesson {step} of {count}", "Leçon {step} sur {count}"],
  right: ["Well played.", "Bien joué."],
  notThat: ["{move} is legal, but not what we want.", "{move} est permis, mais ce n’est pas le coup cherché."],
  onTheWay: [
    "Yes, the way goes through {cell}. Now tap the cell where the move ends.",
    "Oui, le chemin passe par {cell}. Touchez maintenant la case d’arrivée.",
  ],
  next: ["Next lesson", "Leçon suivante"],
  done: ["You know the whole game.", "Vous connaissez tout le jeu."],
  back: ["Back to your game", "Revenir à votre partie"],
} as const satisfies Phrases;

export const SET_UP: Phrase = [
  "Each side has eight rounds and eight squares. White moves first. On a turn you move one piece or stack, or deploy one stack. The first to get off the far edge wins.",
  "Chaque camp a huit ronds et huit carrés. Les Blancs commencent. À son tour, on déplace une pièce ou une pile, ou on déploie une pile. Le premier à sortir par le bord adverse gagne.",
];

export const FINE_POINTS = {
  title: ["Fine points", "Précisions"],
  lastPiece: ["Capturing the last enemy piece also wins.", "Prendre la dernière pièce adverse gagne aussi."],
  friends: [
    "A deployment may land on a friend if the piece left there makes at most three. What is still carried does not count.",
    "Un déploiement peut passer sur une de vos piles si la pièce déposée n’en fait pas plus de trois. Ce qui est encore porté ne compte pas.",
  ],
  whole: [
    "A deployment cannot stop part-way, unless it gets out. The second shape picks its own direction.",
    "Un déploiement ne s’arrête pas en chemin, sauf s’il sort. La seconde forme choisit sa propre direction.",
  ],
  noPass: [
    "There is no passing, and a movement cannot end where it began.",
    "On ne passe jamais son tour, et un déplacement ne peut pas finir sur sa case de départ.",
  ],
  draws: [
    "The game is drawn when a position comes a third time with the same side to move, or after 500 moves each.",
    "La partie est nulle quand une position revient une troisième fois avec le même trait, ou après 500 coups de chaque camp.",
  ],
  notation: [
    "Moves are written c2-c3, c1-b1+ (stacking), d6xc5 (capture), b2*c3,c4 (deployment) and g8-OUT.",
    "Les coups s’écrivent c2-c3, c1-b1+ (empilement), d6xc5 (prise), b2*c3,c4 (déploiement) et g8-OUT.",
  ],
} as const satisfies Phrases;
