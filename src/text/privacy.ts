import type { Phrase, Phrases } from "./phrase.ts";

export const PRIVACY = {
  summary: ["There are no accounts, adverts or trackers here.", "Il n’y a ici ni compte, ni publicité, ni traceur."],
  seen: ["Who sees what", "Qui voit quoi"],
  kept: ["What is kept", "Ce qui est conservé"],
  erasing: ["Erasing", "Effacer"],
  howToErase: [
    "Deleting your player does not erase your games. To take your name off one, choose More, then Remove my name, up to {days} days after it ends. After that, ask the operator.",
    "Supprimer votre joueur n’efface pas vos parties. Pour retirer votre nom de l’une d’elles, choisissez Plus, puis Effacer mon nom, jusqu’à {days} jours après sa fin. Ensuite, adressez-vous au responsable.",
  ],
  delete: ["Delete my player, in Settings", "Supprimer mon joueur, dans les réglages"],
} as const satisfies Phrases;

export const SEEN: Phrase[] = [
  [
    "Anyone with the link of a game or a challenge sees its names, terms and moves. It is listed only by choice.",
    "Quiconque a le lien d’une partie ou d’un défi en voit les noms, les conditions et les coups. Ils ne sont listés que par choix.",
  ],
  [
    "Messages are shown to the two players alone. Your opponent never sees your email address.",
    "Les messages ne sont montrés qu’aux deux joueurs. Votre adversaire ne voit jamais votre adresse e-mail.",
  ],
  [
    "The operator and the host can read what is stored. Notifications pass through the services that deliver them.",
    "Le responsable et l’hébergeur peuvent lire ce qui est stocké. Les notifications passent par les services qui les acheminent.",
  ],
  [
    "Your IP address serves to limit requests. It is not stored with your games or your player.",
    "Votre adresse IP sert à limiter les requêtes. Elle n’est pas stockée avec vos parties ni avec votre joueur.",
  ],
];

export const KEPT: Phrase[] = [
  [
    "A game’s names and moves, and a challenge’s name and terms: with no time limit.",
    "Les noms et les coups d’une partie, le nom et les conditions d’un défi : sans limite de durée.",
  ],
  [
    "A game’s messages, private links, prepared moves and notification addresses: until {days} days after it ends.",
    "Les messages, liens privés, coups préparés et adresses de notification d’une partie : jusqu’à {days} jours après sa fin.",
  ],
  [
    "Your player’s name, list of games, notification addresses and blocked players: until you delete your player.",
    "Le nom de votre joueur, sa liste de parties, ses adresses de notification et ses joueurs bloqués : jusqu’à sa suppression.",
  ],
  [
    "The time of your last visit, while you have an open challenge: until it closes.",
    "La date de votre dernière visite, si vous avez un défi ouvert : jusqu’à sa fermeture.",
  ],
  [
    "Your name in the list of someone who blocked you: until they unblock you.",
    "Votre nom dans la liste de quelqu’un qui vous a bloqué : jusqu’au déblocage.",
  ],
  [
    "A hash of each email address, to remember that it was confirmed or wants no mail: with no time limit.",
    "Une empreinte de chaque adresse e-mail, pour retenir qu’elle est confirmée ou refuse les e-mails : sans limite de durée.",
  ],
  [
    "In the host’s logs, the ids of games, and the addresses of each reply by email: up to 7 days.",
    "Dans les journaux de l’hébergeur, les identifiants des parties et les adresses de chaque réponse par e-mail : jusqu’à 7 jours.",
  ],
  [
    "In this browser: your links, games and preferences, and one cookie that restores your link. Settings can clear them.",
    "Dans ce navigateur : vos liens, parties et préférences, et un cookie qui rétablit votre lien. Les réglages permettent de les effacer.",
  ],
];
