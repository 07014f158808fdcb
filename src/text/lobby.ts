import type { Phrases } from "./phrase.ts";

export const LOBBY = {
  title: ["Open challenges", "Défis ouverts"],
  empty: ["Nobody else is waiting for a game right now.", "Personne d’autre n’attend de partie pour l’instant."],
  computer: ["Try the computer meanwhile", "Essayez l’ordinateur en attendant"],
  unread: ["The challenges could not be loaded.", "Les défis n’ont pas pu être chargés."],
  find: ["Find an opponent", "Trouver un adversaire"],
  findHelp: [
    "“Find” starts a game now, or else lists you here until you close your challenge.",
    "« Trouver » lance une partie, ou sinon vous inscrit ici jusqu’à ce que vous fermiez votre défi.",
  ],
  post: ["Post a challenge", "Lancer un défi"],
  mine: ["My challenges", "Mes défis"],
  others: ["Find another opponent", "Trouver un autre adversaire"],
  take: ["Accept the challenge", "Relever le défi"],
  back: ["Back to the challenge", "Revenir au défi"],
} as const satisfies Phrases;

export const OWN_CHALLENGE = {
  what: [
    "A challenge is a link that many people can take. Each gets a game of their own with you.",
    "Un défi est un lien que plusieurs personnes peuvent accepter. Chacune joue sa propre partie contre vous.",
  ],
  maxGames: ["Games at a time", "Parties à la fois"],
  makePublic: ["Show it on the home page, with my name", "L’afficher sur la page d’accueil, avec mon nom"],
  title: ["Your challenge", "Votre défi"],
  games: ["Games in progress: {games} of {maxGames}", "Parties en cours : {games} sur {maxGames}"],
  public: [
    "The home page lists it while it has a free place. Each game that begins appears in My games.",
    "La page d’accueil l’affiche tant qu’il reste une place. Chaque partie qui commence apparaît dans Mes parties.",
  ],
  private: [
    "Only people who have its link can take it. Each game that begins appears in My games.",
    "Il faut son lien pour l’accepter. Chaque partie qui commence apparaît dans Mes parties.",
  ],
  notify: [
    "A game can begin while you are away. Turn on a notification to hear of it in time.",
    "Une partie peut commencer en votre absence. Activez une notification pour le savoir à temps.",
  ],
  blog: ["Put it in a blog", "L’intégrer à un blog"],
  close: ["Close this challenge", "Fermer ce défi"],
  closeSure: [
    "Its link will stop working for good. Games in progress go on. Close it?",
    "Son lien cessera définitivement de fonctionner. Les parties en cours continuent. Le fermer ?",
  ],
} as const satisfies Phrases;

export const WHY_CLOSED = {
  owner: ["You closed it.", "Vous l’avez fermé."],
  away: ["It closed because you were away.", "Il s’est fermé en raison de votre absence."],
  timeouts: [
    "It closed because your time ran out in two games in a row.",
    "Il s’est fermé car votre temps s’est écoulé dans deux parties de suite.",
  ],
  operator: ["The operator of this site removed it.", "Le responsable de ce site l’a retiré."],
} as const satisfies Phrases;
