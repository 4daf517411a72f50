export { StileError, type CommonOptions } from "./command.js";
export { check, run, type CheckOptions, type RunOptions } from "./gate.js";
export { Blocked, guard, type GuardOptions } from "./guard.js";
export { refusal, type Finding, type Report, type RunResult } from "./reports.js";
