// tests/cli/test_node.py runs these, in a scratch home whose policy denies `touch canary`.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";

import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";

import { Blocked, check, guard, run, StileError } from "../dist/index.js";

const command = process.env.STILE;
const bash = { command, lang: "bash" };
const guarding = { ...bash, argument: "line" };

test("check gives the report", async () => {
  assert.equal((await check("ls", bash)).verdict, "allow");
  const { verdict, findings } = await check("true\ntouch canary", bash);
  assert.deepEqual([verdict, findings[0].rule, findings[0].line], ["deny", "test.canary", 2]);
});

test("what stile cannot judge is an error", async () => {
  await assert.rejects(check("ls", { ...bash, policy: "--help" }), StileError);
  await assert.rejects(check("x".repeat(5 << 20), bash), /larger than/);
  await assert.rejects(check("ls", { command: "./absent" }), { code: "ENOENT" });
  await assert.rejects(check("ls", { command: "false" }), StileError);
});

test("run runs what is allowed, and only that", async () => {
  const done = await run("echo $((6 * 7)) | tee answer", bash);
  assert.deepEqual([done.status, done.stdout, done.files[0].path], ["ok", "42\n", "answer"]);
  assert.equal((await run("touch canary", { ...bash, write: "." })).status, "blocked");
  assert.ok(!existsSync("canary"));
  assert.equal((await run("sleep 30", { ...bash, timeout: 0.2 })).status, "timeout");
});

test("a guarded AI SDK tool tells the model why, and runs its next try", async () => {
  const usage = { inputTokens: {}, outputTokens: {} };
  const turn = (content, unified) => ({ content: [content], finishReason: { unified }, usage, warnings: [] });
  const calling = (line) =>
    turn({ type: "tool-call", toolCallId: line, toolName: "shell", input: JSON.stringify({ line }) }, "tool-calls");
  const turns = [calling("touch canary"), calling("touch other"), turn({ type: "text", text: "done" }, "stop")];
  const model = new MockLanguageModelV3({ doGenerate: async () => turns.shift() });
  const shell = tool({
    inputSchema: z.object({ line: z.string() }),
    execute: ({ line }) => execSync(line, { encoding: "utf8" }),
  });

  await generateText({ model, prompt: "go", tools: { shell: guard(shell, guarding) }, stopWhen: stepCountIs(3) });
  assert.match(JSON.stringify(model.doGenerateCalls[1].prompt), /test\.canary.*nothing was run/);
  assert.deepEqual([existsSync("canary"), existsSync("other")], [false, true]);
});

test("only a plain yes answers a question, and nothing answers a denial", async () => {
  const asking = (confirm) => guard({ execute: () => "ran" }, { ...guarding, confirm }).execute;
  assert.equal(await asking(() => true)({ line: "sudo ls" }), "ran");
  await assert.rejects(asking(undefined)({ line: "sudo ls" }), Blocked);
  await assert.rejects(asking(() => "no")({ line: "sudo ls" }), Blocked);
  await assert.rejects(asking(() => true)({ line: "touch canary" }), Blocked);
  await assert.rejects(asking(() => true)({ code: "ls" }), StileError);
});

test("a tool that streams still does", async () => {
  const parts = guard({ async *execute() { yield* [1, 2]; } }, guarding);
  const seen = [];
  for await (const part of parts.execute({ line: "ls" })) seen.push(part);
  assert.deepEqual(seen, [1, 2]);
  await assert.rejects(parts.execute({ line: "touch canary" }).next(), Blocked);
});
