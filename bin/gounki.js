#!/usr/bin/env node
import { join } from "node:path";
import { findNode, handOver, root } from "./recent-node.js";

handOver(findNode(), [join(root, "dist/cli.js"), ...process.argv.slice(2)]);
