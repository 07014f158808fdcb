import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export interface Browser {
  name: string;
  /** The command that serves WebDriver on a port of loopback. */
  driver(port: number): string[];
  capabilities: object;
}

function program(names: string[], advice: string) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. ${advice}`);
  return found;
}

const debian = (name: string) => `On Debian: apt-get install ${name}`;

export const BROWSERS: Browser[] = [
  {
    name: "Firefox",
    driver: (port) => [
      program(["geckodriver"], "Install it from conda-forge, or with: cargo install geckodriver"),
      `--binary=${program(["firefox-esr", "firefox"], debian("firefox-esr"))}`,
      `--port=${port}`,
      "--websocket-port=0",
    ],
    capabilities: {
      "moz:firefoxOptions": {
        args: ["-headless"],
        prefs: {
          "intl.accept_languages": "en-GB",
          // Firefox would otherwise look names up, and go round a proxy that refuses it.
          "network.dns.disabled": true,
          "network.proxy.allow_bypass": false,
          "network.proxy.failover_direct": false,
          "network.connectivity-service.enabled": false,
        },
      },
    },
  },
  {
    name: "WebKit",
    driver: (port) => [
      program(["xvfb-run"], debian("xvfb xauth")),
      "--auto-servernum",
      program(["WebKitWebDriver"], debian("webkit2gtk-driver")),
      `--port=${port}`,
    ],
    // The driver then starts the MiniBrowser that came with it.
    capabilities: {},
  },
];
