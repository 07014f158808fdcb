import type { Phrases } from "./phrase.ts";

export const VACATION = {
  left: [
    "You have {time} of vacation left in this game. Your clock stops meanwhile, and moving ends the pause.",
    "Il vous reste {time} de vacances dans cette partie. Votre pendule s’arrête pendant ce temps, et jouer met fin à la pause.",
  ],
  days: ["Days", "Jours"],
  pause: ["Pause my clock", "Suspendre ma pendule"],
  resume: ["End my vacation", "Terminer mes vacances"],
} as const satisfies Phrases;

export const PRIVATE_LINK = {
  why: [
    "Open this link on another device to play from there. Whoever has it can play for you.",
    "Ouvrez ce lien sur un autre appareil pour y jouer. Qui l’a peut jouer en votre nom.",
  ],
  replace: ["It has leaked: replace it", "Il a fuité : le remplacer"],
  replaceSure: [
    "The old link and your mailed links will stop working, and this game’s own notifications, your explored lines, your conditional moves and your open offer will be cleared. Go on?",
    "L’ancien lien et ceux de vos e-mails ne fonctionneront plus, et les notifications propres à cette partie, vos lignes explorées, vos coups conditionnels et votre proposition en cours seront effacés. Continuer ?",
  ],
  rematches: [
    "The old link also led to the rematches that followed, which have links of their own.",
    "L’ancien lien menait aussi aux revanches qui ont suivi, et qui ont leurs propres liens.",
  ],
  replaceRematches: ["Replace those too", "Les remplacer aussi"],
  rematchesReplaced: ["The rematches have new links too.", "Les revanches ont aussi de nouveaux liens."],
  rematchesMissed: [
    "Rematches whose link this device no longer has, and could not replace: {count}.",
    "Revanches dont cet appareil n’a plus le lien, et n’a pas pu le remplacer : {count}.",
  ],
  replaced: [
    "This is your new link. The old one no longer works.",
    "Voici votre nouveau lien. L’ancien ne fonctionne plus.",
  ],
} as const satisfies Phrases;

export const NOTIFICATIONS = {
  everyGame: ["Notifications for all my games", "Notifications pour toutes mes parties"],
  mute: ["Mute this game", "Mettre cette partie en sourdine"],
  muteSpares: [
    "What is set below, for this game only, is still sent.",
    "Ce qui est réglé ci-dessous, pour cette partie seulement, est toujours envoyé.",
  ],
  thisGame: ["For this game only", "Pour cette partie seulement"],
} as const satisfies Phrases;

export const RENAME = {
  name: ["Your name in this game", "Votre nom dans cette partie"],
  save: ["Save", "Enregistrer"],
} as const satisfies Phrases;

export const SHARE = {
  link: ["Link", "Lien"],
  widget: ["Board for a blog", "Plateau pour un blog"],
  iframe: ["Frame, where scripts are not allowed", "Cadre, là où les scripts sont interdits"],
  wordPress: ["Link to paste into WordPress", "Lien à coller dans WordPress"],
  image: ["Picture", "Image"],
  film: ["Moving picture (GIF)", "Image animée (GIF)"],
  markdown: ["Markdown", "Markdown"],
  record: ["Record", "Notation"],
  as: ["Share as", "Partager sous forme de"],
  preview: ["Preview", "Aperçu"],
} as const satisfies Phrases;
