export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const INVITE_LIFE = 30 * DAY;
export const IDEMPOTENCY_WINDOW = DAY;
export const VACATION = 14 * DAY;
export const NUDGE_AFTER = 7 * DAY;
/** How long a finished game keeps its tokens, addresses and messages. */
export const PRIVATE_LIFE = 90 * DAY;

export const MIN_CLOCK_SECONDS = 5;
export const MAX_CLOCK_SECONDS = (365 * DAY) / SECOND;
/** The addresses that one invite can be mailed to. */
export const MAX_MAILED_INVITES = 5;
export const MAX_NAME_LENGTH = 40;
export const MAX_MESSAGE_LENGTH = 500;
export const MAX_MESSAGES = 100;
export const MAX_LINES = 20;
export const MAX_LINE_PLIES = 20;
export const MAX_EXPLORED_LINES = 100;
export const MAX_EXPLORED_PLIES = 40;
/** One save of explored lines takes this many changes, so that the longest still fit in a request. */
export const MAX_LINE_CHANGES = 20;
export const MAX_OFFERS = { draw: 5, takeback: 5, rematch: 2 } as const;
/** An answer to an offer is news for two moves each, so that a conditional reply does not hide it. */
export const PLIES_OF_NEWS = 4;
export const MAX_GAMES_IN_PROGRESS = 500;
/** Of those, this many may be against the site's computer. */
export const MAX_COMPUTER_GAMES = 10;

/** The browsers that one player can be notified on. */
export const MAX_PUSH_DEVICES = 10;
export const MAX_OPEN_CHALLENGES = 5;
export const MAX_OPEN_INVITATIONS = 20;
export const INVITATION_LIFE = 14 * DAY;
/** The people whom one player can mute or block. */
export const MAX_AVOIDED = 200;
export const MAX_CHALLENGE_GAMES = 50;

export const MAX_TITLE_LENGTH = 60;
export const MIN_ENTRANTS = 3;
export const MIN_ROLLING_ENTRANTS = 2;
export const MAX_ENTRANTS = 100;
export const MAX_EDITIONS = 100;
/** The people who can play in one tournament, over all its editions. */
export const MAX_ROSTER = 1000;
/** A player can organise this many tournaments that are not over, and wait for the start of as many. */
export const MAX_TOURNAMENTS = 10;
/** An edition that has not started by then is cancelled. */
export const ENTRY_LIFE = 30 * DAY;

export const GAMES_AT_ONCE = { usual: 2, most: 5 } as const;
/** A rolling edition pairs nobody more after this many games, and shows this many of those that have ended. */
export const MAX_ROLLING_GAMES = 2000;
export const FINISHED_GAMES_SHOWN = 200;
/** How long two entrants of a rolling edition wait before they meet again. */
export const REPEAT_WAIT = { quick: 30 * SECOND, slow: 2 * DAY };
/** A live event's game is called off unless both players are at the board by then. */
export const TIME_TO_SIT_DOWN = MINUTE;
/** A live event's code has this many characters, and lasts this long. */
export const CODE_LENGTH = 6;
export const CODE_LIFE = DAY;

/** How many of its nightly backups a site keeps. */
export const BACKUPS_KEPT = 7;

/** For how long after its last ping a page counts as there. Each pings well within this. */
export const PRESENCE_LASTS = { quick: 6 * SECOND, slow: 75 * SECOND };

export const MAX_NOTE_LENGTH = 5000;

/** The most voters in one turn of a crowd's game. */
export const MAX_VOTES = 2000;
export const MAX_VOTE_SECONDS = (30 * DAY) / SECOND;
export const VOTES_PER_NETWORK = { usual: 3, most: 50 } as const;
/** The record keeps this many moves of each vote. */
export const MAX_MOVES_IN_TALLY = 20;
