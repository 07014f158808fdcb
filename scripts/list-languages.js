import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/**
 * Lists the files of src/text, which no bundler can do by itself, so that a new language needs only its own file.
 * @param {string} root
 * @returns {void}
 */
export function listLanguages(root) {
  const folder = join(root, "src", "text");
  const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
  const imports = files.map((name, index) => `import file${index} from "./${name}" with { type: "json" };\n`);
  // Weblate writes pt-BR as pt_BR.
  const entries = files.map((name, index) => `"${basename(name, ".json").replaceAll("_", "-")}": file${index}`);
  const source = `// Written by scripts/list-languages.js.\n${imports.join("")}export const FILES = { ${entries.join(", ")} };\n`;
  const path = join(folder, "files.generated.ts");
  if (!existsSync(path) || readFileSync(path, "utf8") !== source) writeFileSync(path, source);
}
