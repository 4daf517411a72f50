import { call, type CommonOptions } from "./command.js";
import type { Report, RunResult } from "./reports.js";

export interface CheckOptions extends CommonOptions {
  /** What the code may change. By default the enclosing git work tree, or the directory. */
  workspace?: string;
  cwd?: string;
  home?: string;
  platform?: "linux" | "macos" | "windows";
}

export interface RunOptions extends CommonOptions {
  /** In seconds. */
  timeout?: number;
  /** Such as "512M". */
  memory?: string;
  /** Each HOST or HOST:PORT. */
  allowHosts?: string[];
  /** Folders to read. */
  read?: string[];
  /** A folder to use as the workspace, which is otherwise fresh and empty. */
  write?: string;
  /** Files to put into a fresh workspace. */
  input?: string[];
  /** Where the files that the code made are delivered. */
  out?: string;
  /** Names of this process's variables to pass on. */
  env?: string[];
}

/** Judges code without running it. */
export function check(code: string, options: CheckOptions = {}): Promise<Report> {
  const { workspace, cwd, home, platform } = options;
  return call("check", code, options, { workspace, cwd, home, platform });
}

/** Judges code, and runs it in the sandbox if it is allowed. */
export function run(code: string, options: RunOptions = {}): Promise<RunResult> {
  const { timeout, memory, allowHosts, read, write, input, out, env } = options;
  return call("run", code, options, { timeout, memory, "allow-host": allowHosts, read, write, input, out, env });
}
