#!/usr/bin/env node
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findNode, root, runAndExit } from "./recent-node.js";

const given = process.argv.slice(2);
const isBot = given[0] === "bot";
const [built, source] = isBot ? ["dist/bot.js", "src/bot/cli.ts"] : ["dist/cli.js", "src/local/cli.ts"];
// A clone runs its source. A package cannot, since Node strips no types inside node_modules.
const script = existsSync(join(root, "scripts")) ? source : built;
runAndExit(findNode(), [join(root, script), ...given.slice(isBot ? 1 : 0)]);
