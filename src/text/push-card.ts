import type { Phrases } from "./phrase.ts";

export const PUSH_CARD = {
  title: ["Browser notifications", "Notifications du navigateur"],
  here: ["On this device", "Sur cet appareil"],
  elsewhere: ["On for another device.", "Activé pour un autre appareil."],
  others: ["Other devices that get them: {count}.", "Autres appareils qui les reçoivent : {count}."],
  offElsewhere: ["Turn off on the others", "Désactiver sur les autres"],
  lapsed: ["This browser no longer gets them.", "Ce navigateur ne les reçoit plus."],
  blocked: [
    "Blocked in this browser. To allow notifications, open its settings for this site.",
    "Bloqué dans ce navigateur. Pour autoriser les notifications, ouvrez ses réglages pour ce site.",
  ],
  move: ["They will then come here instead.", "Elles arriveront alors ici à la place."],
  on: ["Notify me on this device", "Me prévenir sur cet appareil"],
  unsupported: [
    "This browser cannot show notifications. On an iPhone, add this site to the Home Screen, open it there and paste your private link.",
    "Ce navigateur ne peut pas afficher de notifications. Sur iPhone, ajoutez ce site à l’écran d’accueil, ouvrez-le de là et collez votre lien privé.",
  ],
  denied: [
    "The browser did not allow notifications. Check this site’s settings.",
    "Le navigateur a refusé les notifications. Vérifiez les réglages de ce site.",
  ],
  unreachable: [
    "This browser’s push service did not answer. It may be turned off in the browser’s settings, or in a private window.",
    "Le service de notifications de ce navigateur n’a pas répondu. Il est peut-être désactivé dans ses réglages, ou en navigation privée.",
  ],
} as const satisfies Phrases;
