#!/usr/bin/env node
import { join } from "node:path";
import { findNode, handOver, root } from "./recent-node.js";

const given = process.argv.slice(2);
const [script, options] = given[0] === "bot" ? ["dist/bot.js", given.slice(1)] : ["dist/cli.js", given];
handOver(findNode(), [join(root, script), ...options]);
