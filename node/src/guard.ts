import { StileError } from "./command.js";
import { check, type CheckOptions } from "./gate.js";
import { refusal, type Report } from "./reports.js";

/** The code was stopped, and did not run. The message is meant for the model. */
export class Blocked extends Error {
  override name = "Blocked";

  constructor(readonly report: Report) {
    super(refusal(report));
  }
}

export interface GuardOptions extends CheckOptions {
  /** Which member of the tool's input holds the code. */
  argument: string;
  lang: string;
  /** Puts an `ask` to a person. Without it, `ask` stops the call. */
  confirm?: (report: Report, code: string) => boolean | Promise<boolean>;
}

async function admit(input: unknown, options: GuardOptions): Promise<void> {
  const code = (input as Record<string, unknown> | undefined)?.[options.argument];
  if (typeof code !== "string") {
    throw new StileError(`the tool's input has no text in '${options.argument}'`);
  }
  const report = await check(code, options);
  if (report.verdict === "allow") return;
  if (report.verdict === "deny" || (await options.confirm?.(report, code)) !== true) {
    throw new Blocked(report);
  }
}

/**
 * The same tool, whose `execute` first has its code judged, and throws `Blocked` if that is stopped.
 * It fits any tool with `execute(input, …)`, such as the Vercel AI SDK's.
 */
export function guard<Tool extends { execute?: (...args: never[]) => unknown }>(
  tool: Tool,
  options: GuardOptions,
): Tool {
  const { execute } = tool;
  if (!execute) throw new StileError("the tool has no `execute` to guard");
  async function once(...args: never[]): Promise<unknown> {
    await admit(args[0], options);
    return execute?.apply(tool, args);
  }
  async function* streaming(...args: never[]): AsyncIterable<unknown> {
    yield* (await once(...args)) as AsyncIterable<unknown>;
  }
  const streams = execute.constructor === streaming.constructor;
  return { ...tool, execute: streams ? streaming : once };
}
