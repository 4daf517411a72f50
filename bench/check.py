#!/usr/bin/env python3
"""Measures the cost of a check, side by side with baselines and with any rivals on PATH
(cc-safety-net, bandit, ast-grep). Everything has a scratch home, and the rivals have no network."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
LINE = "grep -rn TODO src | sort > todo.txt"
POLICY = """version: 1
extends: default
actions: {git.force-push: deny}
rules:
  - id: team.no-publish
    match: {effect: exec, program: npm, args: {contains: publish}}
    message: publishes a package
"""
Command = list[str | Path]


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        # Copies, as installing makes: what a linker wrote sits in the page cache in smaller pieces.
        programs = [
            build / "stile",
            build / "bench" / "bench_empty",
            build / "bench" / "bench_parse",
        ]
        self.stile, self.empty, self.parse = (Path(shutil.copy(path, scratch)) for path in programs)
        self.scratch = scratch
        self.work = scratch / "work"
        (self.work / ".git").mkdir(parents=True)
        self.env = {"PATH": os.environ["PATH"], "HOME": str(scratch / "home")}

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def once(self, command: Command, stdin: Path | None) -> float:
        argv = [str(word) for word in command]
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, str(stdin or os.devnull), os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
            (os.POSIX_SPAWN_DUP2, 1, 2),
        ]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(argv[0], argv, self.env, file_actions=streams), 0)
        elapsed = time.perf_counter() - start
        if status != 0 and command[0] == self.stile:
            raise SystemExit(f"{shlex.join(argv)} failed")
        return elapsed

    def best(self, commands: list[Command], runs: int, stdin: Path | None = None) -> list[float]:
        """Takes turns, so that a busy moment hits every command alike."""
        rounds = [[self.once(command, stdin) for command in commands] for _ in range(runs)]
        return [min(times) for times in zip(*rounds)]

    def rival(self, command: Command, ours: float, stdin: Path | None = None) -> None:
        program = shutil.which(str(command[0]))
        if not program:
            print(f"    {command[0]} is not on PATH")
            return
        offline: Command = ["/usr/bin/unshare", "--map-current-user", "--net"]
        commands = [[*offline, program, *command[1:]], [*offline, self.empty]]
        total, overhead = self.best(commands, 10, stdin)
        theirs = total - overhead
        print(f"    {command[0]}: {theirs * 1e3:.1f} ms, {theirs / ours:.0f}x as long")

    def one_line(self) -> None:
        check: Command = [self.stile, "check", "--lang", "bash", "-c", LINE]
        ours, floor = self.best([check, [self.empty]], 1000)
        show("check, one line", ours, floor, "an empty static program", 1.5)
        script = self.write("line.sh", LINE)
        self.rival(["ast-grep", "run", "--lang", "bash", "--pattern", "rm $$$A", script], ours)
        peak = subprocess.run(["time", "-f", "%M", *check], env=self.env, capture_output=True)
        print(
            f"    peak memory: {int(peak.stderr.split()[-1]) * 1024 / 1e6:.1f} MB (goal: under 4)"
        )

    def hook(self) -> None:
        policy = self.write("home/.config/stile/policy.yaml", POLICY)
        call = {"hook_event_name": "PreToolUse", "session_id": "bench", "cwd": str(self.work)}
        message = {**call, "tool_name": "Bash", "tool_input": {"command": LINE}}
        stdin = self.write("hook.json", json.dumps(message))
        hook: Command = [self.stile, "hook", "claude"]
        ours, floor = self.best([hook, [self.empty]], 1000, stdin)
        show("hook claude, with a user policy", ours, floor, "an empty static program", 2.5)
        self.rival(["cc-safety-net", "hook", "--coding-cli"], ours, stdin)
        for i in range(20):
            download = {"command": f"curl -o {i}.json https://example.com/{i}"}
            self.once(hook, self.write("old.json", json.dumps({**message, "tool_input": download})))
        ours, floor = self.best([hook, [self.empty]], 1000, stdin)
        show("the same, remembering 20 downloads", ours, floor, "an empty static program", 2.5)
        policy.unlink()

    def python(self) -> None:
        code = (HERE / "sample.py").read_text()
        sample, block = self.write("work/sample.py", code), self.write("sample", f"p{code}\0")
        ours, floor = self.best([[self.stile, "check", sample], [self.parse, block]], 1000)
        show("check, 60 lines of Python", ours, floor, "parsing alone", 1.3)
        self.rival(["bandit", "-q", sample], ours)

    def javascript(self) -> None:
        code = (HERE / "sample.js").read_text()
        sample, block = self.write("work/sample.js", code), self.write("sample", f"j{code}\0")
        ours, floor = self.best([[self.stile, "check", sample], [self.parse, block]], 1000)
        show("check, 60 lines of JavaScript", ours, floor, "parsing alone", 1.3)

    def batch(self, corpus: Path) -> None:
        rows = [json.loads(line) for line in corpus.read_text().split("\n") if line]
        requests = [json.dumps({key: row[key] for key in ("lang", "code")}) + "\n" for row in rows]
        stdin = self.write("requests.jsonl", "".join(requests))
        blocks = self.write("blocks", "".join(f"{row['lang'][0]}{row['code']}\0" for row in rows))
        batch: Command = [self.stile, "check", "--batch", "--no-log"]
        ours, floor = self.best([batch, [self.parse, blocks]], 10, stdin)
        show(f"--batch, {len(rows)} blocks", ours, floor, "parsing the raw text", 1.3)

        times = []
        pipe = subprocess.PIPE
        with subprocess.Popen(batch, stdin=pipe, stdout=pipe, env=self.env, text=True) as process:
            assert process.stdin and process.stdout
            for request in requests:
                start = time.perf_counter()
                process.stdin.write(request)
                process.stdin.flush()
                process.stdout.readline()
                times.append((time.perf_counter() - start) * 1e3)
        median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
        print(f"    one block, round trip: median {median:.2f} ms, p99 {p99:.2f} ms")


def show(what: str, ours: float, floor: float, baseline: str, goal: float) -> None:
    verdict = "" if ours <= goal * floor else ", MISSED"
    ratio = f"{ours / floor:.2f}x {baseline} ({floor * 1e3:.2f} ms; goal: {goal}x{verdict})"
    print(f"{what}: {ours * 1e3:.2f} ms, {ratio}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--corpus", type=Path, help='JSON Lines with "lang" and "code"')
    args = parser.parse_args()
    corpus = args.corpus.resolve() if args.corpus else None
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.build.resolve(), Path(scratch))
        os.chdir(bench.work)
        bench.one_line()
        bench.hook()
        bench.python()
        bench.javascript()
        if corpus:
            bench.batch(corpus)


if __name__ == "__main__":
    main()
