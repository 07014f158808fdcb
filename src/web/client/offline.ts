/** Has the service worker store this release, unless it has already. A browser that will not just stays online. */
export async function prepareForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("/sw.js");
    (await navigator.serviceWorker.ready).active?.postMessage(null);
  } catch {
    // The next visit tries again.
  }
}
