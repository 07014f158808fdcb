// Tries the widget as a developer would: in a new Vite and React project, with nothing but its import.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import type { Created } from "../src/api/index.ts";
import { CHROMIUM, LAUNCH } from "../test/browser/chromium.ts";
import { run } from "./run.ts";

const PACKAGES = ["vite@8", "react@19", "react-dom@19", "@types/react@19", "@types/react-dom@19"];

const appFor = (game: string, origin: string): string => `
import "gounki/widget";
import { useState } from "react";
import { createRoot } from "react-dom/client";

// @ts-expect-error There is no such mode.
export const wrong = <gounki-board mode="watch" />;
document.querySelector("gounki-board")?.addEventListener("move", ({ detail }) => detail.ply.toFixed());

function App() {
  const [ply, setPly] = useState(0);
  return (
    <>
      <h1>Ply {ply}</h1>
      <gounki-board id="live" game="${game}" lang="de" style={{ width: 300 }} />
      <gounki-board id="computer" mode="computer" level={1} orientation="black" onmove={({ detail }) => setPly(detail.ply)} />
      <gounki-board id="puzzle" puzzle="${origin}/puzzles" />
    </>
  );
}
createRoot(document.querySelector("main")!).render(<App />);
`;

async function visit(cwd: string, command: "dev" | "preview"): Promise<void> {
  const vite = join(cwd, "node_modules/vite/bin/vite.js");
  const server = spawn(process.execPath, [vite, command, "--host", "127.0.0.1", "--port", "0"], {
    cwd,
    env: { ...process.env, NO_COLOR: "1" },
    stdio: ["ignore", "pipe", 2],
  });
  const browser = await chromium.launch({ ...LAUNCH, executablePath: CHROMIUM });
  try {
    const address = await new Promise<string>((resolve, reject) => {
      server.on("exit", () => reject(new Error(`vite ${command} ended`)));
      server.stdout!.on("data", (chunk) => /http:\S+/.exec(String(chunk))?.forEach(resolve));
    });
    const page = await browser.newPage();
    await page.goto(address);
    await page.locator("#live").getByRole("link", { name: /Ada/ }).waitFor();
    await page.getByRole("heading", { name: "Ply 1" }).waitFor();
    // A board fetches nothing until it is near the screen.
    await page.locator("#puzzle").scrollIntoViewIfNeeded();
    assert.ok(await page.locator("#puzzle .movable").first().getAttribute("data-cell"));
  } finally {
    await browser.close();
    server.kill();
    await once(server, "close");
  }
}

export async function tryReact(cwd: string, tarball: string, origin: string): Promise<void> {
  const created = await fetch(`${origin}/api/games`, { method: "POST", body: '{"name":"Ada"}' });
  const { game } = (await created.json()) as Created;
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  writeFileSync(join(cwd, "index.html"), '<main></main><script type="module" src="/app.tsx"></script>');
  writeFileSync(join(cwd, "app.tsx"), appFor(`${origin}/g/${game.id}`, origin));
  const compilerOptions = { strict: true, noEmit: true, jsx: "react-jsx", module: "preserve", target: "es2023" };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["app.tsx"] }));
  run("npm", ["install", "--no-audit", "--no-fund", tarball, ...PACKAGES], { cwd });
  run("tsc", ["-p", "."], { cwd });
  run(process.execPath, ["node_modules/vite/bin/vite.js", "build"], { cwd });
  for (const command of ["dev", "preview"] as const) await visit(cwd, command);
  console.log("With Vite and React: the types, a live board, the computer and the puzzle of the day work.");
}
