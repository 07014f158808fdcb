export const ID_LENGTH = 16;
/** A game's id, for use inside a larger pattern. */
export const ID = "[0-9a-z]{16}";
export const ID_PATTERN = new RegExp(`^${ID}$`);

/** The id in the path of a game's page or embed. */
export const idInPath = (path: string): string | undefined => new RegExp(`^/(?:g|embed)/(${ID})$`).exec(path)?.[1];

/** Names no real game. */
export const SAMPLE_ID = "0000000000000000";

/** Stands where a mail's link names its game, if the mail is about all of a player's. It has an id's shape. */
export const EVERY_GAME = "everygame0000000";

/** Begins the token of an invite that was mailed, which is one address's alone. */
export const MAILED_INVITE_PREFIX = "m_";
