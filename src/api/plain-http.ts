/** A URL whose requests would cross a network bare: plain http, but not on loopback. */
export const PLAIN_HTTP = /^http:\/\/(?!(127(\.\d+){3}|\[::1\]|([\w-]+\.)*localhost)[:/])/;
