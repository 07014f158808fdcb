import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const RE_EXPORT = /^export (?:type )?\{([^}]+)\} from "(.+)";$/gm;

const isDocumented = (name: string, source: string) =>
  new RegExp(String.raw`/\*\*[\s*]*[^\s*/](?:(?!\*/)[^])*\*/\nexport (?:async )?\w+ ${name}\b`).test(source);

test.each(["src/engine/index.ts", "src/computer/index.ts"])("every export of %s has a doc comment", (entry) => {
  const index = readFileSync(entry, "utf8");
  // Any other kind of export would escape the check.
  expect(index.replace(RE_EXPORT, "")).not.toMatch(/^export/m);

  const undocumented = [...index.matchAll(RE_EXPORT)].flatMap(([, list, file]) => {
    const source = readFileSync(join(dirname(entry), file), "utf8");
    const names = list.replace(/\btype | as \w+/g, "").match(/\w+/g);
    return names.filter((name) => !isDocumented(name, source));
  });
  expect(undocumented).toEqual([]);
});

test.each(["src/engine/index.ts", "src/computer/index.ts"])("the example that opens %s runs", (entry) => {
  const example = /@example\n([\s\S]*)\n \* @module/.exec(readFileSync(entry, "utf8"))[1].replace(/^ \*/gm, "");
  const code = example.replace(/"gounki\/(\w+)"/g, '"./src/$1/index.ts"');
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", code], { encoding: "utf8" })).toMatch(
    /[a-h]\d-[a-h]\d/,
  );
});
