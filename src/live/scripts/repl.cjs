// Runs a session's steps in one Node; repl.h has the protocol. They go through the inspector's REPL
// mode, which has top-level `await` and lets a later step declare a name again.
const fs = require("node:fs");
const { Session } = require("node:inspector");
const { createRequire } = require("node:module");
const { Socket } = require("node:net");
const util = require("node:util");
const vm = require("node:vm");

const IMPORT = /\bimport\s*(?=\()|\bimport\b\s*(?:([\w$\s,{}*]+?)\s*from\s*)?(["'][^"'\n]+["'])/g;
const base = `${process.cwd()}/step`;
const channel = new Socket({ fd: 3 });
const inspector = new Session();
let abandon = () => {};

const newestProcess = () => fs.readFileSync("/proc/loadavg", "utf8").trim().split(" ").pop();

/** What an import becomes, since the inspector has no module loader. */
function rewritten([whole, clause, source]) {
  if (!source) return "stile_import";
  const named = /{(.*)}/s.exec(clause ?? "")?.[1].replace(/\s+as\s+/g, ": ");
  const members = [/^[\w$]+/.exec(clause ?? "")?.[0].replace(/^/, "default: "), named].filter(Boolean);
  const namespace = /\*\s*as\s+([\w$]+)/.exec(clause ?? "")?.[1];
  const patterns = [`{${members.join(", ")}}`, namespace].filter(Boolean);
  const declared = patterns.map((pattern) => `${pattern} = await stile_import(${source})`);
  return `var ${declared.join(", ").replaceAll("\n", " ")}${whole.replace(/[^\n]/g, "")}`;
}

/** Leaves alone what only looks like an import: in a string or a comment, `@` is no error. */
function withoutImports(code) {
  const replaced = (choose) => code.replace(IMPORT, (...match) => choose(match, match[3]));
  const isCode = (at) => {
    try {
      const marked = replaced((match, offset) => (offset === at ? "@" : "") + rewritten(match));
      return !new vm.Script(`async () => {${marked}\n}`);
    } catch {
      return true;
    }
  };
  return replaced((match, offset) => (isCode(offset) ? rewritten(match) : match[0]));
}

function post(method, parameters) {
  return new Promise((resolve, reject) => {
    const send = () => inspector.post(method, parameters, (error, answer) => (error ? reject(error) : resolve(answer)));
    vm.runInNewContext("send()", { send }, { breakOnSigint: true });
  });
}

async function valueOf({ objectId, value, unserializableValue }) {
  if (!objectId) return unserializableValue ? vm.runInThisContext(unserializableValue) : value;
  await post("Runtime.callFunctionOn", {
    objectId,
    functionDeclaration: "function (value) { stile_import.last = value; }",
    arguments: [{ objectId }],
  });
  return globalThis.stile_import.last;
}

async function runStep(number, code) {
  const expression = `${withoutImports(code)}\n//# sourceURL=step-${number}`;
  const { result, exceptionDetails } = await post("Runtime.evaluate", { expression, replMode: true, awaitPromise: true });
  const value = await valueOf(exceptionDetails?.exception ?? result);
  if (exceptionDetails) throw value;
  if (value === undefined) return;
  const text = util.inspect(value);
  channel.write(`result ${Buffer.byteLength(text)}\n${text}`);
}

function report(error) {
  console.error(util.inspect(error).replace(/\n +at .*(node:|\/stile\/|evalmachine|<anonymous>).*/g, ""));
}

async function serve() {
  let pending = "";
  channel.write(`ready ${newestProcess()}\n`);
  for await (const piece of channel.setEncoding("utf8")) {
    pending += piece;
    if (!pending.endsWith("\0")) continue;
    const [, number, code] = /^(.*?)\n(.*)\0$/s.exec(pending);
    pending = "";
    const interrupted = new Promise((_, reject) => (abandon = () => reject(new Error("interrupted"))));
    let status = 0;
    try {
      await Promise.race([runStep(number, code), interrupted]);
    } catch (error) {
      report(error);
      status = 1;
    }
    abandon = () => {};
    channel.write(`done ${newestProcess()} ${number} ${status} ${1 - status}\n`);
  }
  process.exit();
}

globalThis.require = createRequire(base);
globalThis.stile_import = vm.runInThisContext("(name, options) => import(name, options)", {
  filename: base,
  importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
});
inspector.connect();
for (const signal of ["SIGINT", "SIGURG"]) process.on(signal, () => abandon());
process.on("uncaughtException", report); // of what an earlier step left running
serve();
