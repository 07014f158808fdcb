import type { Phrases } from "./phrase.ts";

export const INVITING = {
  send: ["Send this link to your opponent", "Envoyez ce lien à votre adversaire"],
  link: ["Invite link", "Lien d’invitation"],
  own: [
    "This is your own invite: send it to your opponent.",
    "C’est votre propre invitation : envoyez-la à votre adversaire.",
  ],
  early: ["You can make your first move while you wait.", "Vous pouvez jouer votre premier coup en attendant."],
  share: ["Send with…", "Envoyer avec…"],
  message: ["Play Gounki with me", "Jouons au Gounki"],
  code: ["QR code", "Code QR"],
  scan: [
    "Your opponent scans this with their phone’s camera.",
    "Votre adversaire le scanne avec l’appareil photo de son téléphone.",
  ],
} as const satisfies Phrases;

export const JOINING = {
  side: ["Your side: {color}", "Votre camp : {color}"],
  custom: ["Special starting position", "Position de départ spéciale"],
  join: ["Join the game", "Rejoindre la partie"],
  learn: ["New to Gounki? Learn it in five minutes", "Vous débutez ? Apprenez en cinq minutes"],
} as const satisfies Phrases;
