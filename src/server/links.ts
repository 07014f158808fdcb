import type { Link, PlayerLink, SeatLink } from "../api/index.ts";
import type { Color } from "../engine/index.ts";

export const gameUrl = (origin: string, id: string): string => `${origin}/g/${id}`;

export const challengeUrl = (origin: string, id: string): string => `${origin}/c/${id}`;

export const tournamentUrl = (origin: string, id: string): string => `${origin}/t/${id}`;

export const seatUrl = (origin: string, id: string, token: string): string => `${gameUrl(origin, id)}#seat=${token}`;

export const seatLink = (origin: string, id: string, color: Color, token: string): SeatLink => ({
  color,
  token,
  url: seatUrl(origin, id, token),
});

/** Opens a seat with a move entered and not sent, while the game is at this turn. */
export const moveLink = (url: string, move: string, { ply, takebacks }: { ply: number; takebacks: number }): string =>
  `${url}&ply=${ply}&takebacks=${takebacks}&move=${encodeURIComponent(move)}`;

export const playerLink = (origin: string, key: string): PlayerLink => ({ key, url: `${origin}/me#key=${key}` });

export const inviteLink = (origin: string, id: string, token: string): Link => ({
  token,
  url: `${gameUrl(origin, id)}#invite=${token}`,
});

export const confirmPageUrl = (origin: string, id: string, token: string): string =>
  `${origin}/mail#confirm=${token}&game=${id}`;

export const unsubscribePageUrl = (origin: string, id: string, token: string): string =>
  `${origin}/mail#unsubscribe=${token}&game=${id}`;

export const recoveryPageUrl = (origin: string, token: string): string => `${origin}/mail#recover=${token}`;

export const oneClickUrl = (origin: string, id: string, token: string): string =>
  `${origin}/api/mail/unsubscribe?token=${token}&game=${id}`;
