import type { Phrase, Phrases } from "./phrase.ts";

/** The build makes one HTML page of each. */
export const PAGE_TITLES = {
  home: ["Play by link", "Jouer par lien"],
  game: ["Game", "Partie"],
  challenge: ["Challenge", "Défi"],
  embed: ["Board", "Plateau"],
  learn: ["Learn", "Apprendre"],
  play: ["Play the computer", "Jouer contre l’ordinateur"],
  two: ["Two players on one device", "À deux sur un appareil"],
  puzzles: ["Puzzles", "Problèmes"],
  analysis: ["Analysis", "Analyse"],
  archive: ["Archive", "Archives"],
  rules: ["Rules", "Règles"],
  me: ["Settings", "Réglages"],
  privacy: ["Privacy and contact", "Vie privée et contact"],
  mail: ["Mail", "E-mails"],
  missing: ["Page not found", "Page introuvable"],
} as const satisfies Phrases;

export const SITE = {
  tagline: [
    "Play Gounki with a friend by link, a move a day, with no account.",
    "Jouez au Gounki avec un ami par simple lien, un coup par jour, sans compte.",
  ],
  noScript: ["This page needs JavaScript.", "Cette page a besoin de JavaScript."],
  credit: ["Gounki is a game by Christophe Malavasi.", "Le Gounki est un jeu de Christophe Malavasi."],
  otherLanguage: ["Français", "English"],
  home: ["Home", "Accueil"],
  close: ["Close", "Fermer"],
  copy: ["Copy", "Copier"],
  copied: ["Copied", "Copié"],
  share: ["Share", "Partager"],
  loading: ["Loading…", "Chargement…"],
  sending: ["Sending…", "Envoi…"],
  unreachable: [
    "The server cannot be reached. Check your connection and try again.",
    "Le serveur est injoignable. Vérifiez votre connexion et réessayez.",
  ],
  unloaded: ["Part of this page has not loaded.", "Un élément de cette page ne s’est pas chargé."],
  retry: ["Try again", "Réessayer"],
  typeMove: ["Type a move", "Saisir un coup"],
  notNow: ["No move can be played now.", "Aucun coup n’est jouable pour l’instant."],
  enter: ["Enter", "Valider"],
  name: ["Your name (optional)", "Votre nom (facultatif)"],
  listed: ["List in the public archive", "Inscrire aux archives publiques"],
  download: ["Download the record", "Télécharger la partie"],
  analyse: ["Analyse", "Analyser"],
  remove: ["Remove", "Retirer"],
} as const satisfies Phrases;

export const HOW_PIECES_MOVE: Phrase = ["How pieces move", "Comment jouer"];
