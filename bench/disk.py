#!/usr/bin/env python3
"""What looking at the disk costs, in a repository made for the purpose, beside `git status`. The
commands are only judged."""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

FILES_IN_A_FOLDER = 20
HARMLESS = ["ls -la", "git status", "echo done > out.txt", "cp d0/d0/f1.py copy.py"]
LOOKING = ["git reset --hard", "git clean -fd", "git add -A", "git commit -m more", "rm -rf d0/d0"]


def make_repository(root: Path, env: dict[str, str], files: int) -> None:
    for number in range(files):
        folder = root / f"d{number // 1000}" / f"d{number % 1000 // FILES_IN_A_FOLDER}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"f{number}.py").write_text(f"VALUE = {number}\n")
    time.sleep(1)  # git rereads every file that is as new as its index
    who = ["-c", "user.name=user", "-c", "user.email=user@example.com", "-c", "gc.auto=0"]
    for command in (["init"], ["add", "-A"], ["commit", "-m", "Start"], ["gc"]):
        subprocess.run(["git", *who, *command], cwd=root, env=env, check=True, capture_output=True)
    (root / "d0/d0/f0.py").write_text("VALUE = 'edited'\n")


def milliseconds(command: list[str], root: Path, env: dict[str, str], runs: int) -> float:
    timings = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run(command, cwd=root, env=env, stdout=subprocess.DEVNULL)
        timings.append(time.perf_counter() - start)
        assert done.returncode in (0, 3), command
    return statistics.median(timings) * 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--files", type=int, default=50_000)
    parser.add_argument("--baseline", type=Path, help="an earlier stile, to compare with")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        root, env = Path(home) / "project", {"PATH": os.environ["PATH"], "HOME": home}

        def judging(stile: Path, code: str, runs: int) -> float:
            check = ["check", "--policy=default", "--no-log", "--lang=bash", "-c", code]
            return milliseconds([str(stile.resolve()), *check], root, env, runs)

        make_repository(root, env, args.files)
        status = milliseconds(["git", "status"], root, env, 21)
        print(f"git status, {args.files} files: {status:.1f} ms")
        for code in HARMLESS:
            ours = judging(args.build / "stile", code, 301)
            earlier = (
                f"{ours / judging(args.baseline, code, 301):6.2f}x the baseline"
                if args.baseline
                else ""
            )
            print(f"{code:28}{ours:8.2f} ms{earlier}")
        for code in LOOKING:
            ours = judging(args.build / "stile", code, 21)
            print(f"{code:28}{ours:8.2f} ms{ours / status:6.2f}x git status")


if __name__ == "__main__":
    main()
