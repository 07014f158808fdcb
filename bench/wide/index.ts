// Times each feature through each interface, on an input of the usual size and on one ten times as large.
import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { buildProduct } from "../../scripts/build/product.ts";
import { fail } from "../../scripts/run.ts";
import { startServer } from "../../src/local/server.ts";
import { CHROMIUM, LAUNCH } from "../../test/browser/chromium.ts";
import { openMailbox } from "../mailbox.ts";
import { percentile, round } from "../statistics.ts";
import { browserFeatures } from "./browser.ts";
import { makeInputs } from "./inputs.ts";
import {
  apiFeatures,
  commandFeatures,
  type Features,
  mailFeatures,
  OPERATOR_TOKEN,
  packageFeatures,
} from "./programs.ts";

const SCALES = [1, 10];
const SAMPLES = 3;

const labelled = (label: string, features: Features): Features =>
  Object.fromEntries(Object.entries(features).map(([name, feature]) => [`${label}: ${name}`, feature]));

/** Gives each feature's median milliseconds at each scale. `wanted` chooses those whose names hold it. */
export async function benchmark([wanted = ""]: string[]): Promise<object> {
  await buildProduct();
  const seed = randomInt(2 ** 30);
  const folder = mkdtempSync(join(tmpdir(), "gounki-wide-"));
  const browser = await chromium.launch(CHROMIUM ? LAUNCH : fail("Put Chromium on PATH, or name it in CHROMIUM."));
  const mailbox = await openMailbox();
  const milliseconds: Record<string, number[]> = {};

  async function measureAt(scale: number): Promise<void> {
    const variables = { OPERATOR_TOKEN, SMTP_URL: mailbox.url };
    const dataDir = join(folder, `data-${scale}`);
    const server = await startServer({ port: 0, dataDir, rateLimits: false, variables, onLog: () => undefined });
    try {
      const inputs = await makeInputs(server, scale, seed);
      const features = {
        ...browserFeatures(browser, inputs),
        ...labelled("API", apiFeatures(inputs)),
        ...labelled("mail", mailFeatures(inputs, mailbox)),
        ...labelled("command", commandFeatures(inputs, folder)),
        ...labelled("package", packageFeatures(inputs, seed)),
      };
      for (const [name, feature] of Object.entries(features).filter(([name]) => name.includes(wanted))) {
        const times: number[] = [];
        while (times.length < SAMPLES) times.push(await feature(times.length));
        milliseconds[name] = [...(milliseconds[name] ?? []), round(percentile(times, 50))];
        console.error(name, milliseconds[name].join(" "));
      }
    } finally {
      await server.miniflare.dispose();
    }
  }

  try {
    for (const scale of SCALES) await measureAt(scale);
  } finally {
    mailbox.close();
    await browser.close();
    rmSync(folder, { recursive: true });
  }
  return { seed, milliseconds };
}
