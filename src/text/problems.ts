import type { Facts } from "../engine/index.ts";
import type { Cause, GameProblemCode } from "../game/problem.ts";
import { describeCause } from "./causes.ts";
import { CHALLENGE } from "./challenge.ts";
import { INVITE_PROBLEMS } from "./invites.ts";
import type { Phrase, Phrases, Say } from "./phrase.ts";

export const PROBLEMS = {
  invalid_request: ["The request is not valid: {cause}.", "La requête n’est pas valide : {cause}."],
  invalid_record: ["The record cannot be read: {cause}.", "La partie est illisible : {cause}."],
  unauthorized: [
    "This needs the private link of a seat in this game. Yours may have been replaced.",
    "Il faut le lien privé d’une place de cette partie. Le vôtre a peut-être été remplacé.",
  ],
  not_found: ["There is nothing at this address. Check the link.", "Il n’y a rien à cette adresse. Vérifiez le lien."],
  removed: ["The operator of this site removed this game.", "Le responsable de ce site a retiré cette partie."],
  too_large: ["The request is larger than {count} bytes.", "La requête dépasse {count} octets."],
  rate_limited: ["Too many requests. Try again in {count} min.", "Trop de requêtes. Réessayez dans {count} min."],
  too_many_sockets: [
    "This game has all the live connections that it can take. Poll it instead.",
    "Cette partie a atteint son maximum de connexions en direct. Interrogez-la à intervalles.",
  ],
  upgrade_required: ["Open this address as a WebSocket.", "Ouvrez cette adresse en WebSocket."],
  unsupported_format: ["Only the json format is offered.", "Seul le format json est proposé."],
  internal: ["Something went wrong on our side. Try again.", "Une erreur est survenue chez nous. Réessayez."],
  unavailable: [
    "The site cannot save anything just now. Try again later.",
    "Le site ne peut rien enregistrer pour le moment. Réessayez plus tard.",
  ],
  bad_outage: [
    "An outage must end after it begins, be over, and last {count} days at most.",
    "Une panne doit finir après son début, être terminée, et durer {count} jours au plus.",
  ],
  bad_invite: [
    "This invite is not valid. It may have been cut short or replaced: ask for the link again.",
    "Cette invitation n’est pas valide. Elle a peut-être été tronquée ou remplacée : redemandez le lien.",
  ],
  ...INVITE_PROBLEMS,
  key_reused: [
    "This Idempotency-Key was used with another request. Send a new key.",
    "Cette Idempotency-Key a servi à une autre requête. Envoyez une nouvelle clé.",
  ],
  key_expired: [
    "This Idempotency-Key no longer works. Send a new key.",
    "Cette Idempotency-Key ne fonctionne plus. Envoyez une nouvelle clé.",
  ],
  stale: [
    "The game has moved on since you saw it. Look at the board again.",
    "La partie a avancé entre-temps. Regardez à nouveau le plateau.",
  ],
  not_your_turn: ["It is not your turn.", "Ce n’est pas votre tour."],
  game_over: ["The game is over.", "La partie est terminée."],
  illegal_move: ["{move} cannot be played: {cause}.", "{move} est impossible : {cause}."],
  not_started: ["Nobody has taken the other seat.", "Personne n’a pris l’autre place."],
  not_finished: ["The game is not over yet.", "La partie n’est pas encore terminée."],
  abort_too_late: [
    "Both players have moved, so the game cannot be aborted. Resign or offer a draw.",
    "Les deux camps ont joué : la partie ne peut plus être annulée. Abandonnez ou proposez la nulle.",
  ],
  not_allowed: ["This game’s rules do not allow that.", "Les règles de cette partie ne le permettent pas."],
  no_clock: ["This game has no clock to pause.", "Cette partie n’a pas de pendule à suspendre."],
  no_vacation: ["You have used all your vacation in this game.", "Vous avez épuisé vos vacances dans cette partie."],
  offer_gone: [
    "That offer is no longer open, or is not yours to answer this way.",
    "Cette proposition n’est plus ouverte, ou ce n’est pas à vous d’y répondre ainsi.",
  ],
  offer_pending: ["Another offer is open. Settle it first.", "Une autre proposition est en cours. Réglez-la d’abord."],
  offer_limit: [
    "You can offer this {count} times a game, and during play only once a turn.",
    "Vous pouvez proposer cela {count} fois par partie, et une seule fois par tour en cours de jeu.",
  ],
  nothing_to_take_back: ["You have no move to take back.", "Vous n’avez aucun coup à reprendre."],
  rematch_exists: ["The rematch has already begun.", "La revanche a déjà commencé."],
  bad_line: [
    "Line {count} must end with your reply to a move of your opponent.",
    "La ligne {count} doit finir par votre réponse à un coup adverse.",
  ],
  lines_conflict: [
    "Two lines give different replies to {move}. Keep one.",
    "Deux lignes répondent différemment à {move}. Gardez-en une.",
  ],
  too_many_lines: [
    "Up to {count} lines can be conditional. Remove one first.",
    "Au plus {count} lignes peuvent être conditionnelles. Retirez-en une d’abord.",
  ],
  message_limit: ["A player can send {count} messages a game.", "Chacun peut envoyer {count} messages par partie."],
  bad_destination: [
    "The address must be https on a public host name, with no user name or password.",
    "L’adresse doit être en https, sur un nom d’hôte public, sans identifiant ni mot de passe.",
  ],
  no_channel: ["Set this notification up first.", "Activez d’abord cette notification."],
  mail_unavailable: ["This site is not set up to send mail.", "Ce site n’est pas configuré pour envoyer des e-mails."],
  address_blocked: [
    "This address asked for no mail from this site. The unsubscribe link in any earlier mail can undo that.",
    "Cette adresse refuse tout e-mail de ce site. Le lien de désabonnement d’un e-mail précédent permet d’annuler ce choix.",
  ],
  other_origin: ["Only this site’s own pages can ask for this.", "Seules les pages de ce site peuvent demander cela."],
  seat_has_player: ["This seat is in another player’s list.", "Cette place est dans la liste d’un autre joueur."],
  too_many_devices: [
    "Notifications can go to {count} devices. Turn them off on another one first.",
    "Les notifications peuvent aller à {count} appareils. Désactivez-les d’abord sur un autre.",
  ],
  too_many_games: [
    "A player can have {count} games in progress. Finish one first.",
    "Un joueur peut avoir {count} parties en cours. Terminez-en une d’abord.",
  ],
  challenge_paused: [
    "This player is on vacation. Try again in a few days.",
    "Cette personne est en vacances. Réessayez dans quelques jours.",
  ],
  challenge_full: [
    "This challenge has no place left. Try again later.",
    "Ce défi n’a plus de place. Réessayez plus tard.",
  ],
  challenge_closed: CHALLENGE.closed,
  challenge_refused: ["This challenge is not open to you.", "Ce défi ne vous est pas ouvert."],
  already_playing: [
    "This challenge is your own, or you are already playing a game from it.",
    "Ce défi est le vôtre, ou vous jouez déjà une partie qui en vient.",
  ],
  too_many_challenges: [
    "A player can have {count} open challenges. Close one first.",
    "Un joueur peut avoir {count} défis ouverts. Fermez-en un d’abord.",
  ],
  name_is_link: [
    "A public challenge cannot show a name that looks like a link or an address. Change your name first.",
    "Un défi public ne peut pas porter un nom qui ressemble à un lien ou à une adresse. Changez d’abord de nom.",
  ],
  no_player: [
    "This opponent plays by a game’s link alone, so cannot be recognised or blocked.",
    "Cet adversaire ne joue que par le lien de la partie : impossible de le reconnaître ou de le bloquer.",
  ],
  too_many_blocked: [
    "You can block at most {count} players. Unblock one in Settings.",
    "Vous pouvez bloquer {count} joueurs au plus. Débloquez-en un dans les réglages.",
  ],
  barred: [
    "The operator of this site has barred you from challenges.",
    "Le responsable de ce site vous a exclu des défis.",
  ],
  bad_link: ["This link is no longer valid.", "Ce lien n’est plus valide."],
} as const satisfies Record<GameProblemCode, Phrase> & Phrases;

export type ProblemCode = keyof typeof PROBLEMS;

/** Why a request is invalid, where no schema says it. */
export const REQUEST_CAUSES = {
  json: ["the body is not JSON in UTF-8", "le corps n’est pas du JSON en UTF-8"],
  ply: ["ply: this game has {count} plies", "ply : cette partie compte {count} demi-coups"],
  plainText: ["control characters are not allowed", "les caractères de contrôle sont interdits"],
  clock: [
    "give perMove, or bank and increment, in whole seconds from 5 to a year",
    "donnez perMove, ou bank et increment, en secondes entières, de 5 à un an",
  ],
  pattern: [
    "not a value that this site gave out; it may have been cut short",
    "cette valeur ne vient pas de ce site ; elle a peut-être été tronquée",
  ],
  shortToken: [
    "a backup needs an OPERATOR_TOKEN of {count} characters or more",
    "une sauvegarde demande un OPERATOR_TOKEN d’au moins {count} caractères",
  ],
  laterRelease: ["this backup is from a later release", "cette sauvegarde vient d’une version plus récente"],
  timeZone: ["not a known time zone", "fuseau horaire inconnu"],
  telegramUrl: [
    "url: for Telegram, write https://api.telegram.org/bot<token>/sendMessage?chat_id=<chat>",
    "url : pour Telegram, écrivez https://api.telegram.org/bot<jeton>/sendMessage?chat_id=<discussion>",
  ],
  pushKeys: ["keys: not the keys of a push subscription", "keys : ce ne sont pas les clés d’un abonnement push"],
} as const satisfies Phrases;

/** A refused request as plain data, which can cross from a room to the Worker. */
export interface Problem {
  code: ProblemCode;
  facts: Facts;
  cause?: Cause;
}

/** `unauthorized`, when it is a player's key that failed. */
export const BAD_KEY: Phrase = [
  "This needs a player’s private link. Yours may have been replaced.",
  "Il faut le lien privé d’un joueur. Le vôtre a peut-être été remplacé.",
];

export function describeProblem(say: Say, { code, facts, cause }: Problem): string {
  if (code === "unauthorized" && facts.secret === "key") return say(BAD_KEY);
  return say(PROBLEMS[code], cause ? { ...facts, cause: describeCause(say, cause) } : facts);
}
