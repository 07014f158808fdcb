/** The static files of one build. Nothing else is ever cached, so nothing private can be. */
export interface Release {
  id: string;
  /** Each page's address, and a digest of its scripts and styles that its HTML repeats. */
  pages: Record<string, string>;
  /** Each other file's address, and its integrity hash. */
  files: Record<string, string>;
}

/** A release with each language's own files apart, since a browser keeps only those of one. */
export interface Build extends Release {
  texts: Record<string, Release["files"]>;
}

/** A versioned address names its content, so any copy of it is right. */
export type Plan = { versioned: boolean; address: string };

/** The Worker serves these pages under other addresses, and adds only what chats and blogs read. */
export const PAGE_OF_LINK: Record<string, string> = {
  "/g/": "/game",
  "/c/": "/challenge",
  "/t/": "/tournament",
  "/puzzles": "/puzzle",
};

/** Which cached address may answer a GET of this site, if any. */
export function planFor(release: Release, { pathname, search }: URL, navigates: boolean): Plan | undefined {
  if (navigates) {
    const address = PAGE_OF_LINK[pathname] ?? PAGE_OF_LINK[pathname.replace(/\w+$/, "")] ?? pathname;
    return address in release.pages ? { versioned: false, address } : undefined;
  }
  // Any release's files count, since a tab that is still open may ask for a part of the one before.
  if (pathname.startsWith("/js/") || /^\/[\w-]+\.js\?v=/.test(pathname + search)) {
    return { versioned: true, address: pathname + search.replace(/&.*/, "") };
  }
  return pathname in release.files ? { versioned: false, address: pathname } : undefined;
}
