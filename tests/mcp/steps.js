// node steps.js STEPS.jsonl SERVER…: sends each step to run_code with the official client, and prints
// the results as JSON.
import { readFileSync } from "node:fs";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [file, command, ...args] = process.argv.slice(2);
const client = new Client({ name: "analyst", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
const results = [];
for (const { code, lang } of readFileSync(file, "utf8").trim().split("\n").map(JSON.parse)) {
  results.push(await client.callTool({ name: "run_code", arguments: { code, language: lang } }));
}
await client.close();
console.log(JSON.stringify(results));
