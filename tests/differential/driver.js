// Runs each program of the JSON list on standard input, and prints the marker's calls.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

async function run(code) {
  const calls = [];
  const record = (program, words) =>
    calls.push([program, ...words.map((word) => `${word}`.toWellFormed())]);
  const modules = { child_process: { execFileSync: record, spawnSync: record }, path };
  const context = { Buffer, atob, require: (name) => modules[name.replace("node:", "")] };
  const script = new vm.Script(code); // a program that does not parse is the generator's fault
  try {
    script.runInNewContext(context, { timeout: 20000 });
  } catch {
    // The calls that it made before it threw still count.
  }
  await new Promise(setImmediate);
  return calls;
}

async function main() {
  process.on("unhandledRejection", () => {});
  const results = [];
  for (const code of JSON.parse(fs.readFileSync(0, "utf8"))) results.push(await run(code));
  console.log(JSON.stringify(results));
}

main();
