/** Calling the `stile` command. */
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** stile could not judge or run the code: a bad policy or option, or no sandbox. */
export class StileError extends Error {
  override name = "StileError";
}

export interface CommonOptions {
  /** Such as "bash", "python", "javascript" or "markdown". By default it is guessed. */
  lang?: string;
  /** A preset or a file. By default the user's and the project's are found. */
  policy?: string;
  /** The audit log's path, or false for none. */
  log?: string | false;
  agent?: string;
  task?: string;
  signal?: AbortSignal;
  /** The program, in place of the one in this package. */
  command?: string;
}

export type Flags = Record<string, string | number | boolean | string[] | undefined>;

const BUNDLED = fileURLToPath(new URL("../bin/stile", import.meta.url));

function words(flags: Flags): string[] {
  return Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? [`--${name}`] : [value].flat().map((one) => `--${name}=${one}`);
  });
}

/** The JSON object that the command prints for this code. */
export async function call<Answer>(
  verb: string,
  code: string,
  { lang, policy, log, agent, task, signal, command = BUNDLED }: CommonOptions,
  flags: Flags,
): Promise<Answer> {
  const common = { format: "json", lang, policy, log, "no-log": log === false, agent, task };
  const child = spawn(command, [verb, ...words({ ...common, ...flags })], { signal });
  // The command may refuse its options before it reads; its answer says so.
  child.stdin.on("error", () => {}).end(code);
  const ended = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  const [output, diagnostics] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  if (!output.endsWith("\n")) throw new StileError(diagnostics.trim() || "stile gave no answer");
  const answer = JSON.parse(output);
  if (answer.error !== undefined) throw new StileError(answer.error);
  return answer;
}
