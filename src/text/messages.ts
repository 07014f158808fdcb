import type { Phrases } from "./phrase.ts";

export const MESSAGES = {
  title: ["Messages", "Messages"],
  write: ["Message to your opponent", "Message à votre adversaire"],
  send: ["Send", "Envoyer"],
  muted: ["You have muted your opponent’s messages.", "Vous avez masqué les messages de votre adversaire."],
  withMove: ["Or leave it here, and it goes with your move.", "Ou laissez-le ici : il partira avec votre coup."],
} as const satisfies Phrases;
