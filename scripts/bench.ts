// npm run bench -- engine | computer [full] | service [part] | faults [kills] |
// pages [commit] | wide [words]. The last line printed is JSON.
const [name = "", ...args] = process.argv.slice(2);
const BENCHMARKS: Record<string, string> = {
  engine: "engine.ts",
  computer: "computer.ts",
  service: "service/index.ts",
  pages: "pages.ts",
  wide: "wide/index.ts",
  faults: "faults/index.ts",
};

if (!Object.hasOwn(BENCHMARKS, name)) {
  console.error(`Name a benchmark: npm run bench -- ${Object.keys(BENCHMARKS).join(" | ")}`);
  process.exit(2);
}
const { benchmark } = await import(`../bench/${BENCHMARKS[name]}`);
console.log(JSON.stringify(await benchmark(args)));

export {};
