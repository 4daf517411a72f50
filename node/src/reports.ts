/** What `stile check --format json` and `stile run --format json` print. */

export interface Finding {
  rule: string;
  action: "deny" | "ask" | "warn";
  message: string;
  advice: string;
  line: number;
  column: number;
  /** Where it is in nested code, a script or a task. */
  nested?: string;
  maybe?: true;
}

/** Proceed only if `verdict` is "allow". */
export interface Report {
  verdict: "allow" | "ask" | "deny";
  findings: Finding[];
  /** Everything that the code does is known to be harmless reading. */
  safe?: boolean;
}

export interface RunResult extends Report {
  status: "ok" | "failed" | "blocked" | "timeout" | "out_of_memory" | "limit";
  exit_code: number;
  stdout: string;
  stderr: string;
  files: { path: string; size: number; sha256: string; saved_as?: string }[];
  /** What the sandbox refused. */
  attempts: { kind: string; target: string; reason: string; count: number }[];
}

/** Why code was stopped and what to do instead, for the model that wrote it. */
export function refusal(report: Report): string {
  const objections = report.findings
    .filter((finding) => finding.action !== "warn")
    .map((f) => `${f.action}[${f.rule}] at line ${f.line}: ${f.message}. ${f.advice}`.trimEnd());
  return [...objections, "nothing was run"].join("\n");
}
