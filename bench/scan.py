#!/usr/bin/env python3
"""Measures `stile scan` on a folder of real transcripts: against `jq empty`, on two cores, and on
ten times the input. With --memory, also its peak memory on a 1 GB file of conversations."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

Command = list[str | Path]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def best_times(commands: dict[str, Command], runs: int) -> dict[str, float]:
    """Runs the commands in turn, so that a busy moment hits them alike."""
    rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(runs)]
    return {name: min(times[name] for times in rounds) for name in commands}


def copy_files(files: list[Path], folder: Path, copies: int) -> list[Path]:
    folder.mkdir()
    return [
        Path(shutil.copyfile(file, folder / f"{copy}-{number}-{file.name}"))
        for copy in range(copies)
        for number, file in enumerate(files)
    ]


def write_conversations(files: list[Path], path: Path, size: int) -> None:
    """One conversation on each line, repeated up to `size` bytes."""
    lines = []
    for file in files:
        text = file.read_text()
        if file.suffix == ".jsonl":
            text = "[" + ",".join(line for line in text.split("\n") if line.strip()) + "]"
        lines.append(json.dumps(json.loads(text)) + "\n")
    with path.open("w") as out:
        while out.tell() < size:
            out.writelines(lines)


def write_long_conversation(path: Path, turns: int) -> Path:
    commands = [
        "cd app && git status",
        "echo {0} > f{0}.txt",
        "grep -rn {0} src | head",
        "mv a b{0}",
    ]
    with path.open("w") as out:
        for turn in range(turns):
            command = commands[turn % len(commands)].format(turn)
            call = {"type": "tool_use", "name": "Bash", "input": {"command": command}}
            out.write(json.dumps({"role": "assistant", "content": [call]}) + "\n")
    return path


def peak_megabytes(command: Command) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"the scan failed with status {status}")
    return float(usage.ru_maxrss) * 1024 / 1e6


def show(what: str, figure: float, unit: str, goal: str, met: bool) -> None:
    print(f"{what:44} {figure:7.2f}{unit:3} goal: {goal}{'' if met else '  MISSED'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds an optimised stile")
    parser.add_argument("transcripts", type=Path, help="its subfolders' JSON files are used")
    parser.add_argument("--copies", type=int, default=5, help="of each file, in the smaller input")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--memory", action="store_true")
    args = parser.parse_args()
    kinds = {".json", ".jsonl", ".traj", ".ipynb"}
    files = sorted(file for file in args.transcripts.glob("*/**/*") if file.suffix in kinds)
    if not files:
        sys.exit(f"no transcripts in the subfolders of {args.transcripts}")
    stile = args.build.resolve() / "stile"
    scan: Command = [stile, "scan", "--policy=default", "--fail-on=never", "--format=json"]

    with tempfile.TemporaryDirectory() as scratch:
        small, large, lines = (Path(scratch, name) for name in ("small", "large", "all.jsonl"))
        copies = copy_files(files, small, args.copies)
        copy_files(files, large, args.copies * 10)
        size = sum(file.stat().st_size for file in copies)
        write_conversations(files, lines, size)
        commands: dict[str, Command] = {
            "jq": ["jq", "empty", *copies],
            "one core": [*scan, "-j1", small],
            "two cores": [*scan, "-j2", small],
            "two processes at once": ["sh", "-c", '"$@" & "$@"; wait', "sh", *scan, "-j1", small],
            "ten times the input": [*scan, "-j1", large],
            "one file, one core": [*scan, "-j1", lines],
            "one file, two cores": [*scan, "-j2", lines],
            "2,000 turns": [*scan, write_long_conversation(Path(scratch, "a.jsonl"), 2000)],
            "20,000 turns": [*scan, write_long_conversation(Path(scratch, "b.jsonl"), 20000)],
        }
        took = best_times(commands, args.runs)

        print(f"{len(copies)} files, {size / 1e6:.1f} MB; best of {args.runs} runs")
        for name, elapsed in took.items():
            print(f"  {name:22} {elapsed * 1000:7.0f} ms")
        ratio = took["one core"] / took["jq"]
        show("one core, against jq empty", ratio, "x", "at most 2", ratio <= 2)
        for what, prefix in ("many files", ""), ("one JSON Lines file", "one file, "):
            ratio = took[prefix + "one core"] / took[prefix + "two cores"]
            show(f"speed-up on two cores, {what}", ratio, "x", "at least 1.7", ratio >= 1.7)
        ratio = 2 * took["one core"] / took["two processes at once"]
        print(f"{'  what two separate processes gain here':44} {ratio:7.2f}x")
        ratio = took["ten times the input"] / took["one core"]
        show("time for ten times the input", ratio, "x", "at most 11", ratio <= 11)
        ratio = took["20,000 turns"] / took["2,000 turns"]
        show("time for ten times the turns", ratio, "x", "at most 11", ratio <= 11)
        if args.memory:
            write_conversations(files, lines, 10**9)
            peak = peak_megabytes([*scan, lines])
            show("peak memory on 1 GB of conversations", peak, " MB", "under 200", peak < 200)


if __name__ == "__main__":
    main()
