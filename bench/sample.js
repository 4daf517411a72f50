// Summarises a folder of CSV exports, and writes a report.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const INPUT = process.env.INPUT_DIR ?? "data";
const OUTPUT = path.join("build", "report");

class Summary {
  rows = 0;
  totals = new Map();

  add(record) {
    const amount = Number(record.amount);
    if (Number.isNaN(amount)) {
      console.warn(`skipped a row of ${record.region}`);
      return;
    }
    this.rows += 1;
    this.totals.set(record.region, (this.totals.get(record.region) ?? 0) + amount);
  }

  toJSON() {
    const regions = [...this.totals].sort((a, b) => b[1] - a[1]);
    return { rows: this.rows, regions: Object.fromEntries(regions) };
  }
}

function readRecords(file) {
  const [header, ...lines] = readFileSync(file, "utf8").trim().split("\n");
  const names = header.split(",");
  return lines.map((line) => {
    const cells = line.split(",");
    return Object.fromEntries(names.map((name, i) => [name, cells[i]]));
  });
}

function revision() {
  try {
    return execFileSync("git", ["rev-parse", "--short", "HEAD"]).toString().trim();
  } catch {
    return "unknown";
  }
}

function main() {
  const summary = new Summary();
  for (const name of readdirSync(INPUT)) {
    if (!name.endsWith(".csv")) continue;
    for (const record of readRecords(path.join(INPUT, name))) summary.add(record);
  }

  if (existsSync(OUTPUT)) rmSync(OUTPUT, { recursive: true });
  mkdirSync(OUTPUT, { recursive: true });
  const report = { revision: revision(), ...summary.toJSON() };
  writeFileSync(path.join(OUTPUT, "summary.json"), JSON.stringify(report, null, 2));
  console.log(`${summary.rows} rows in ${summary.totals.size} regions`);
}

main();
