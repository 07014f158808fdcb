// A page comes from the network if it can, and names its scripts and styles by their content. A new release
// therefore shows at the next visit, and cannot be mixed with an old one.
import { PAGE_OF_LINK, planFor, type Release } from "./release.ts";

const PREFIX = "gounki.release-";
/** It is stored last, so a cache that has it is whole. */
const LAST_FILE = "/";
/** How long a silent network may keep a page waiting. */
const NETWORK_WAIT = 3000;
const DOWNLOAD_TIMEOUT = 120_000;

const isWhole = async (cacheName: string): Promise<boolean> => !!(await caches.match(LAST_FILE, { cacheName }));

/** The caches of other releases, newest first. */
const othersThan = async (own: string): Promise<string[]> =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== own).reverse();

/** Fails if the server has moved on to another release meanwhile. */
async function download({ pages, files }: Release, address: string): Promise<Response> {
  const response = await fetch(address, {
    cache: address.startsWith("/js/") ? "default" : "no-cache",
    integrity: files[address],
    signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT),
  });
  // A host may add to the HTML that it serves, so a page has no integrity hash.
  const digest = pages[address];
  if (!response.ok || (digest && !(await response.clone().text()).includes(digest))) {
    throw new Error(`${address} is not of this release`);
  }
  return response;
}

/** Stores all that the release lacks or none of it, and keeps one earlier release for the tabs that are still open. */
export const keepRelease = (release: Release): Promise<void> =>
  navigator.locks.request(PREFIX, async () => {
    const name = PREFIX + release.id;
    const others = Object.keys({ ...release.files, ...release.pages }).filter((address) => address !== LAST_FILE);
    const addresses = [...others, LAST_FILE];
    // A release that is whole still lacks the sentences of a language that has just been chosen.
    const copies = await Promise.all(addresses.map((address) => caches.match(address, { cacheName: name })));
    const lacking = addresses.filter((_, index) => !copies[index]);
    if (lacking.length === 0) return;
    const downloads = await Promise.all(
      lacking.map(async (address) => [address, await download(release, address)] as const),
    );
    const cache = await caches.open(name);
    for (const [address, response] of downloads) await cache.put(address, response);
    for (const old of (await othersThan(name)).slice(1)) await caches.delete(old);
  });

async function storedCopy(release: Release, address: string): Promise<Response | undefined> {
  const own = PREFIX + release.id;
  for (const cacheName of [own, ...(await othersThan(own))]) {
    if (await isWhole(cacheName)) return caches.match(address, { cacheName });
  }
  return undefined;
}

const missing = (): undefined => undefined;

async function networkFirst(release: Release, request: Request, address: string): Promise<Response> {
  // A static page is free, and still loads once the day's quota is spent.
  const fetched = fetch(Object.values(PAGE_OF_LINK).includes(address) ? address : request);
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_WAIT));
  const response = await Promise.race([fetched.catch(missing), silence]);
  if (response && response.status < 500 && response.status !== 429) return response;
  return (await storedCopy(release, address).catch(missing)) ?? fetched;
}

async function cacheFirst(request: Request, address: string): Promise<Response> {
  return (await caches.match(address).catch(missing)) ?? fetch(request);
}

/** Gives nothing for a request that the browser should make by itself. */
export function answer(release: Release, request: Request): Promise<Response> | undefined {
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return undefined;
  const plan = planFor(release, url, request.mode === "navigate");
  if (!plan) return undefined;
  return plan.versioned ? cacheFirst(request, plan.address) : networkFirst(release, request, plan.address);
}
