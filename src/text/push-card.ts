import type { Phrases } from "./phrase.ts";

export const PUSH_CARD = {
  title: ["On this device", "Sur cet appareil"],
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
