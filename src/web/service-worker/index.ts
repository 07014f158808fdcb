import { pickLanguage } from "../../text/say.ts";
import { answer, keepRelease } from "./offline.ts";
import type { Build } from "./release.ts";
import "./push.ts";
import type { Release } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;
/** The build writes this in, so that each release has a service worker of its own. */
declare const BUILD: Build;

const { texts, ...common } = BUILD;
const asked = new URLSearchParams(location.search).get("lang") ?? "";
const lang = pickLanguage([asked, ...navigator.languages], Object.keys(texts));
const release: Release = { ...common, files: { ...common.files, ...texts[lang] } };

/** A failed download must not fail the installation, which pushes need. The next visit asks again. */
const download = (event: ExtendableEvent): void => event.waitUntil(keepRelease(release).catch(() => undefined));

self.addEventListener("install", (event) => {
  void self.skipWaiting();
  download(event);
});
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", download);

self.addEventListener("fetch", (event) => {
  const response = answer(release, event.request);
  if (response) event.respondWith(response);
});
