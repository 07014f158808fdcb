import type { Phrases } from "./phrase.ts";

/** What mails say about replying. A quote is found by these words, so mails already sent rely on them. */
export const REPLIES = {
  reply: [
    "To move, reply to this mail with your move on a line of its own.",
    "Pour jouer, répondez à cet e-mail avec votre coup sur une ligne à part.",
  ],
  notation: [
    "Write the starting cell, a dash and the last cell; for a deployment, the starting cell, a star and each cell in turn.",
    "Écrivez la case de départ, un tiret et la case d’arrivée ; pour un déploiement, la case de départ, une étoile et chaque case dans l’ordre.",
  ],
  commands: [
    "Start a line with ‘say:’ to write to your opponent, or reply ‘resign’ to give up.",
    "Commencez une ligne par « dire : » pour écrire à votre adversaire, ou répondez « abandon » pour abandonner.",
  ],
  answerOffer: ["Reply ‘accept’ or ‘decline’.", "Répondez « accepter » ou « refuser »."],
  didYouMean: ["Did you mean {move}?", "Vouliez-vous jouer {move} ?"],
  sayYes: [
    "Nothing is played yet. Reply ‘yes’ to play it, or reply with another move.",
    "Rien n’est encore joué. Répondez « oui » pour le jouer, ou répondez par un autre coup.",
  ],
  pictured: ["The board as it would be after {move}:", "Le plateau tel qu’il serait après {move} :"],
  openWith: ["Open the game with {move} entered", "Ouvrir la partie avec {move} déjà saisi"],
  notPlayed: ["Your reply played no move", "Votre réponse n’a joué aucun coup"],
  noMove: [
    "We found no move in it, outside the quoted text.",
    "Nous n’y avons trouvé aucun coup en dehors du texte cité.",
  ],
  manyMoves: [
    "It could mean more than one move ({moves}). Which do you mean? Reply with that one alone.",
    "Elle peut désigner plusieurs coups ({moves}). Lequel choisissez-vous ? Répondez par ce seul coup.",
  ],
  notDone: ["Your reply changed nothing in the game", "Votre réponse n’a rien changé à la partie"],
  otherOffer: [
    "The mail that you answered was not about the offer that is open now.",
    "L’e-mail auquel vous avez répondu ne portait pas sur la proposition en cours.",
  ],
  said: ["Your message was sent.", "Votre message a été envoyé."],
  notSaid: ["Your message was not sent", "Votre message n’a pas été envoyé"],
  badMessage: [
    "A message is plain text of at most {count} characters.",
    "Un message est un texte simple de {count} caractères au plus.",
  ],
  tooLarge: ["The mail is too large. Send the move alone.", "L’e-mail est trop gros. Envoyez le coup seul."],
  badAddress: [
    "This reply address is not valid. Reply to your latest mail, from the address that it was sent to.",
    "Cette adresse de réponse n’est pas valide. Répondez à votre dernier e-mail, depuis l’adresse qui l’a reçu.",
  ],
} as const satisfies Phrases;
