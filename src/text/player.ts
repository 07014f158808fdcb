import type { Phrases } from "./phrase.ts";

export const PLAYER = {
  none: [
    "This browser holds no player yet. Start or join a game, or open your link from another device.",
    "Ce navigateur n’a pas encore de joueur. Créez ou rejoignez une partie, ou ouvrez votre lien depuis un autre appareil.",
  ],
  refused: [
    "This device’s link no longer works: it may have been replaced, merged or deleted on another device. Open your current link here to get your games back.",
    "Le lien de cet appareil ne fonctionne plus : il a peut-être été remplacé, fusionné ou supprimé sur un autre appareil. Ouvrez ici votre lien actuel pour retrouver vos parties.",
  ],
  startAfresh: ["Start afresh without it", "Repartir sans lui"],
  save: ["Save", "Enregistrer"],
  renamed: ["Saved. Your next games take this name.", "Enregistré. Vos prochaines parties prendront ce nom."],
  pending: [
    "The change is still on its way to some games…",
    "Le changement est encore en route vers certaines parties…",
  ],
} as const satisfies Phrases;

export const DEVICES = {
  title: ["Use on another device", "Utiliser sur un autre appareil"],
  why: [
    "One private link holds all your games. Whoever has it can play for you, so keep it to yourself.",
    "Un seul lien privé contient toutes vos parties. Qui l’a peut jouer en votre nom : gardez-le pour vous.",
  ],
  show: ["Show my link", "Afficher mon lien"],
  how: [
    "Scan the code on the other device, or open the link there.",
    "Scannez le code sur l’autre appareil, ou ouvrez-y le lien.",
  ],
  link: ["My link", "Mon lien"],
  code: ["QR code of my link", "Code QR de mon lien"],
} as const satisfies Phrases;

export const OPEN_LINK = {
  title: ["Is this your own link?", "Ce lien est-il le vôtre ?"],
  named: [
    "It belongs to “{name}”. Games in progress: {count}.",
    "Il appartient à « {name} ». Parties en cours :\u00a0{count}.",
  ],
  unnamed: [
    "It belongs to a player with no name. Games in progress: {count}.",
    "Il appartient à un joueur sans nom. Parties en cours :\u00a0{count}.",
  ],
  later: [
    "If someone else sent it to you, cancel: they could play every game that you start here.",
    "Si quelqu’un d’autre vous l’a envoyé, annulez : cette personne pourrait jouer toutes les parties que vous commencerez ici.",
  ],
  handsOver: [
    "The games already in this browser will join it. If someone else sent it to you, cancel: they could play all your games.",
    "Les parties déjà dans ce navigateur le rejoindront. Si quelqu’un d’autre vous l’a envoyé, annulez : cette personne pourrait jouer toutes vos parties.",
  ],
  endsOld: [
    "This browser’s own link will end, with the notifications set on it.",
    "Le lien actuel de ce navigateur prendra fin, ainsi que ses notifications.",
  ],
  use: ["It is mine: use it here", "C’est le mien : l’utiliser ici"],
  merge: ["It is mine: merge my games", "C’est le mien : fusionner mes parties"],
  cancel: ["Cancel", "Annuler"],
  dead: [
    "This link does not work: it is incomplete, or was replaced or deleted. Nothing has changed in this browser.",
    "Ce lien ne fonctionne pas : il est incomplet, ou a été remplacé ou supprimé. Rien n’a changé dans ce navigateur.",
  ],
} as const satisfies Phrases;

export const AWAY = {
  title: ["Vacation", "Vacances"],
  why: [
    "Stops your clock in every game, as far as each has vacation left.",
    "Arrête votre pendule dans chaque partie, tant qu’il y reste des vacances.",
  ],
  start: ["Pause all my clocks", "Suspendre mes pendules"],
  until: ["You are on vacation until {time}.", "Vous êtes en vacances jusqu’au {time}."],
  short: ["These games allow too little vacation:", "Ces parties permettent trop peu de vacances :"],
  shortUntil: ["paused only until {time}", "en pause seulement jusqu’au {time}"],
  notPaused: ["not paused", "pas de pause"],
} as const satisfies Phrases;

export const SAFETY = {
  title: ["Privacy", "Confidentialité"],
  forget: ["Forget this device", "Oublier cet appareil"],
  forgetWhy: [
    "For a shared computer. Your games go on, and your link brings them back.",
    "Pour un ordinateur partagé. Vos parties continuent, et votre lien permet de les retrouver.",
  ],
  forgetSure: [
    "Remove everything from this browser? Without your link or another device, you will lose your games.",
    "Tout effacer de ce navigateur ? Sans votre lien ni un autre appareil, vous perdrez vos parties.",
  ],
  replace: ["Replace my link", "Remplacer mon lien"],
  replaceWhy: ["If someone else may have your link.", "Si quelqu’un d’autre a peut-être votre lien."],
  replaceSure: [
    "Replace your link? The old one, each game’s private link and all your notifications will end. Your other devices will need the new link.",
    "Remplacer votre lien ? L’ancien, le lien privé de chaque partie et toutes vos notifications prendront fin. Vos autres appareils auront besoin du nouveau lien.",
  ],
  replaced: [
    "Your link is replaced. The old one has ended, with each game’s private link and own notifications. Open the new link on your other devices.",
    "Votre lien est remplacé. L’ancien a pris fin, ainsi que le lien privé et les notifications propres à chaque partie. Ouvrez le nouveau lien sur vos autres appareils.",
  ],
  ended: ["Also turned off, to set up again: {channels}.", "Également désactivés, à reconfigurer : {channels}."],
  delete: ["Delete my player", "Supprimer mon joueur"],
  deleteWhy: [
    "Ends your link and its notifications. Your games go on, in this browser and by their own private links.",
    "Met fin à votre lien et à ses notifications. Vos parties continuent, dans ce navigateur et par leurs propres liens privés.",
  ],
  deleteSure: [
    "Delete your player, on every device? This cannot be undone.",
    "Supprimer votre joueur, sur tous vos appareils ? C’est irréversible.",
  ],
  unsaved: [
    "Not every game could be saved in this browser, so your player was not deleted.",
    "Certaines parties n’ont pas pu être enregistrées dans ce navigateur : votre joueur n’a donc pas été supprimé.",
  ],
  deleted: [
    "Your player is deleted. This browser keeps your games.",
    "Votre joueur est supprimé. Ce navigateur garde vos parties.",
  ],
} as const satisfies Phrases;

export const CHANNEL_NAMES = {
  push: ["push", "notifications push"],
  email: ["email", "e-mail"],
  webhook: ["webhook", "webhook"],
} as const satisfies Phrases;
