import type { Phrases } from "./phrase.ts";

export const PLAY = {
  tellMe: ["Tell me when it is my turn", "Me prévenir quand c’est à moi"],
  you: ["you", "vous"],
  explore: ["Explore", "Explorer"],
  conditionals: ["Your conditional lines: {count}", "Vos lignes conditionnelles : {count}"],
  openSeat: ["Open seat", "Place libre"],
  waitingFor: ["Waiting for {name}", "En attente de {name}"],
  theirTurn: ["Your opponent’s turn", "À votre adversaire de jouer"],
  won: ["You won", "Vous avez gagné"],
  lost: ["You lost", "Vous avez perdu"],
  earlier: ["An earlier position", "Une position antérieure"],
  toLatest: ["Back to the latest position", "Revenir à la dernière position"],
  captured: ["Captured: {pieces}", "Prises : {pieces}"],
  deadline: ["Deadline: {time}", "Échéance : {time}"],
  credited: ["The site was down: this turn got {time} back.", "Le site était en panne : {time} de plus pour ce tour."],
  unavailable: [
    "The site cannot take moves just now. After 15 minutes, clocks get the time back.",
    "Le site ne peut pas prendre de coup pour le moment. Passé 15 minutes, ce temps est rendu aux pendules.",
  ],
  paused: ["{name}: on vacation until {time}", "{name} : en vacances jusqu’au {time}"],
  unsaved: [
    "This browser cannot keep your seat. Bookmark this page’s address, and keep it private.",
    "Ce navigateur ne peut pas garder votre place. Ajoutez cette adresse à vos favoris, et gardez-la secrète.",
  ],
  unsent: ["The server has not confirmed your move {move}.", "Le serveur n’a pas confirmé votre coup {move}."],
  sendAgain: ["Send again", "Renvoyer"],
  discard: ["Discard", "Annuler"],
  needsInvite: [
    "To take the open seat, ask for the invite link.",
    "Pour prendre la place libre, demandez le lien d’invitation.",
  ],
  chat: ["Chat", "Messages"],
  unread: ["{count} unread", "{count} à lire"],
  withMove: ["Goes with your move: {text}", "Partira avec votre coup : {text}"],
  type: ["Type", "Saisir"],
  typeLater: [
    "You can type a move on your turn, at the latest position.",
    "Vous pourrez saisir un coup à votre tour, sur la dernière position.",
  ],
  more: ["More", "Plus"],
  watching: ["You are watching.", "Vous êtes spectateur."],
} as const satisfies Phrases;

export const INVITE = {
  from: ["{name} invites you to play Gounki", "{name} vous invite à jouer au Gounki"],
  anonymous: ["You are invited to play Gounki", "On vous invite à jouer au Gounki"],
} as const satisfies Phrases;
