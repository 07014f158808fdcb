import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (...names: string[]) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

export const CHROMIUM =
  process.env.CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome");

/** The same engine without windows, if it is installed. It takes a quarter less CPU, but has no notifications. */
export const HEADLESS_SHELL = process.env.CHROMIUM || onPath("chromium-headless-shell") || CHROMIUM;

const UNWANTED_FEATURES = [
  // Each new profile would start processes for an address bar that nobody sees, and one more in reserve.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
  // This list takes the place of Playwright's, so it must hold what Playwright counts on.
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
];

export const LAUNCH = {
  executablePath: CHROMIUM,
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    `--disable-features=${UNWANTED_FEATURES.join()}`,
    // Without a graphics card, drawing directly is cheaper than imitating one.
    "--disable-gpu",
    "--disable-software-rasterizer",
    // Nothing but loopback can be reached, whatever the browser tries by itself.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
};
