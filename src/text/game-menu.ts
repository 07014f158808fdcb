import type { Phrases } from "./phrase.ts";

export const MENU = {
  notifications: ["Notifications", "Notifications"],
  vacation: ["Vacation", "Vacances"],
  privateLink: ["My private link", "Mon lien privé"],
  confirmMoves: ["Confirm each move", "Confirmer chaque coup"],
  draw: ["Offer a draw", "Proposer la nulle"],
  takeback: ["Ask for a takeback", "Demander à reprendre"],
  resign: ["Resign", "Abandonner"],
  resignSure: ["Resign this game?", "Abandonner cette partie ?"],
  abort: ["Abort the game", "Annuler la partie"],
  abortSure: ["End this game with no result?", "Mettre fin à cette partie sans résultat ?"],
  replaceInvite: ["Replace the invite", "Remplacer l’invitation"],
  replaceInviteSure: [
    "The link that you sent will stop working. Go on?",
    "Le lien déjà envoyé ne fonctionnera plus. Continuer ?",
  ],
  cancelInvite: ["Cancel the invite", "Annuler l’invitation"],
  rename: ["Change my name", "Changer mon nom"],
  manners: ["Mute, block or report", "Masquer, bloquer ou signaler"],
  blankName: ["Remove my name", "Effacer mon nom"],
  blankNameSure: ["Remove your name from this game, for good?", "Effacer définitivement votre nom de cette partie ?"],
} as const satisfies Phrases;

export const PROMPT = {
  mailMe: ["Email me at {address}", "M’écrire à {address}"],
  unconfirmed: ["{address} is waiting for confirmation.", "{address} attend d’être confirmée."],
  resendOrEdit: ["Resend the mail, or edit the address", "Renvoyer l’e-mail ou modifier l’adresse"],
  channelDown: ["A notification is failing: see why", "Une notification échoue : voir pourquoi"],
} as const satisfies Phrases;

export const PUT_OUT = {
  lost: [
    "This seat is no longer yours: its private link was replaced. Open the new link to play on.",
    "Cette place n’est plus à vous : son lien privé a été remplacé. Ouvrez le nouveau lien pour continuer.",
  ],
  key: [
    "The link to your games no longer works on this device. If you replaced it, open the new one here.",
    "Le lien de vos parties ne fonctionne plus sur cet appareil. Si vous l’avez remplacé, ouvrez le nouveau ici.",
  ],
} as const satisfies Phrases;
