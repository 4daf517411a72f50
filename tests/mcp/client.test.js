// Drives `stile mcp` with the official client. tests/cli/test_mcp.py runs this in a scratch home.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const CANARY = "touch canary";
const NO_CANARY = "rules: [{id: test.canary, match: {effect: write, path: canary}}]";
const PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 4, 9])\nplt.savefig('plot.png')";

async function connect(t, mode) {
  const scratch = mkdtempSync(join(process.env.HOME, "mcp-"));
  const work = mkdtempSync(join(scratch, "work-"));
  const [policy, log] = ["policy.yaml", "log.jsonl"].map((name) => join(scratch, name));
  writeFileSync(policy, `${NO_CANARY}\nsandbox: {python: ${JSON.stringify(process.env.PYTHON)}}`);
  const args = ["mcp", "--policy", policy, "--log", log, "--write", work, "--timeout", "600"];
  const client = new Client({ name: "tester", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport({ command: process.env.STILE, args, env: process.env }));
  t.after(() => client.close());
  return {
    client,
    made: (name) => existsSync(join(work, name)),
    records: () =>
      readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map(JSON.parse)
        .filter(({ status }) => status !== "started"),
    call: (name, code, { language = "bash", ...options } = {}) =>
      client.callTool({ name, arguments: { code, language } }, options),
  };
}

for (const [mode, revision] of [["legacy", "2025-11-25"], ["auto", "2026-07-28"]]) {
  test(`${revision}: lists, checks, refuses and runs`, async (t) => {
    const { client, call, made, records } = await connect(t, mode);
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map((tool) => tool.name), ["check_code", "run_code"]);

    const checked = await call("check_code", CANARY);
    assert.deepEqual([checked.isError, checked.structuredContent.verdict], [false, "deny"]);
    const refused = await call("run_code", CANARY);
    assert.ok(refused.isError && !made("canary"));
    assert.match(refused.content[0].text, /deny\[test\.canary\][^]*nothing was run/);
    const ran = await call("run_code", "echo $((6 * 7))");
    assert.deepEqual([ran.isError, ran.structuredContent.stdout], [false, "42\n"]);

    const logged = records().map(({ source, agent, verdict }) => `${source} ${agent} ${verdict}`);
    assert.deepEqual(logged, ["mcp tester deny", "mcp tester deny", "mcp tester allow"]);
  });

  test(`${revision}: cancels a run`, async (t) => {
    const { call, made, records } = await connect(t, mode);
    const control = new AbortController();
    const running = call("run_code", "touch started; sleep 500", { signal: control.signal });
    while (!made("started")) await Promise.race([sleep(5), running]);
    assert.equal((await call("check_code", "ls")).structuredContent.verdict, "allow");
    control.abort();
    await assert.rejects(running);
    // Runs that share a folder take turns, so this one starts only when the first has ended.
    assert.equal((await call("run_code", "ls")).structuredContent.stdout, "started\n");
    assert.equal(records()[0].cancelled, true);
  });
}

test("returns a plot as an image", async (t) => {
  const { call } = await connect(t, "legacy");
  const result = await call("run_code", PLOT, { language: "python", timeout: 500_000 });
  const [text, image] = result.content;
  assert.equal(result.isError, false, text.text);
  assert.deepEqual([image.type, image.mimeType], ["image", "image/png"]);
  const png = Buffer.from(image.data, "base64");
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [640, 480]);
  assert.equal((await call("run_code", "true")).content.length, 1);
});
