#!/usr/bin/env python3
"""Measures `stile session`: its first result beside a bare Python under bubblewrap, a warm step
beside a round trip to a Jupyter kernel, and late steps beside early ones. Every step is judged and
logged. This Python needs jupyter_client and ipykernel."""

from __future__ import annotations

import argparse
import importlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Callable

from sandbox import bwrap_options, once

FIRST_GOAL, WARM_GOAL, LATE_GOAL = 1.5, 3.0, 1.2
STEP = "x += 1; x"

Step = Callable[[str], object]


@contextmanager
def session(stile: str, env: dict[str, str]) -> Iterator[Step]:
    pipe = subprocess.PIPE
    with subprocess.Popen([stile, "session"], stdin=pipe, stdout=pipe, env=env) as process:

        def step(code: str) -> None:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps({"lang": "python", "code": code}).encode() + b"\n")
            process.stdin.flush()
            if (answer := json.loads(process.stdout.readline()))["status"] != "ok":
                raise SystemExit(f"a step failed: {answer}")

        yield step


@contextmanager
def kernel() -> Iterator[Step]:
    jupyter = importlib.import_module("jupyter_client.manager")
    manager, client = jupyter.start_new_kernel(stderr=subprocess.DEVNULL)
    try:
        yield lambda code: client.execute_interactive(code, output_hook=lambda message: None)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def timed(step: Step) -> float:
    start = time.perf_counter()
    step(STEP)
    return (time.perf_counter() - start) * 1e3


def first_result(stile: str, env: dict[str, str]) -> float:
    start = time.perf_counter()
    with session(stile, env) as step:
        step("6 * 7")
        return (time.perf_counter() - start) * 1e3


def side_by_side(ours: Callable[[], float], theirs: Callable[[], float], runs: int) -> list[float]:
    """The two medians. They take turns, so that a busy moment hits both alike."""
    return [statistics.median(times) for times in zip(*((ours(), theirs()) for _ in range(runs)))]


def say(text: str, goal: float, met: bool) -> None:
    print(f"session, {text} (goal: {goal}x{'' if met else ', MISSED'})")


def measure_start(stile: str, env: dict[str, str], runs: int) -> None:
    empty = Path("empty")
    empty.touch()
    options = bwrap_options([stile, "run", "--lang", "bash", "-c"], env)
    files = [int(options[at + 1]) for at, word in enumerate(options) if word == "--file"]
    bwrap, python = (str(shutil.which(name, path=env["PATH"])) for name in ("bwrap", "python3"))
    bare = [bwrap, *options, python, "-c", "pass"]
    ours, floor = side_by_side(
        lambda: first_result(stile, env), lambda: once(bare, env, files, empty), runs
    )
    text = f"first result: {ours:.1f} ms, {ours / floor:.2f}x a bare Python's {floor:.1f} ms"
    say(text, FIRST_GOAL, ours <= FIRST_GOAL * floor)


def measure_steps(stile: str, env: dict[str, str]) -> None:
    with session(stile, env) as step, kernel() as cell:
        step("x = 0")
        cell("x = 0")
        ours, theirs = side_by_side(lambda: timed(step), lambda: timed(cell), 300)
    text = f"warm step: {ours:.2f} ms, {theirs / ours:.1f}x as fast as Jupyter's {theirs:.2f} ms"
    say(text, WARM_GOAL, ours * WARM_GOAL <= theirs)

    with session(stile, env) as old, session(stile, env) as young:
        for step, count in (old, 4975), (young, 25):
            for code in ["x = 0", *[STEP] * count]:
                step(code)
        late, early = side_by_side(lambda: timed(old), lambda: timed(young), 50)
    text = f"step 5,000: {late:.2f} ms, {late / early:.2f}x step 50's {early:.2f} ms"
    say(text, LATE_GOAL, late <= LATE_GOAL * early)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--runs", type=int, default=200)
    args = parser.parse_args()
    stile = str(args.build.resolve() / "stile")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        env = {"PATH": f"{os.path.dirname(sys.executable)}:/usr/bin:/bin", "HOME": scratch}
        env["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
        os.environ.clear()  # the kernel, too, gets a home of its own
        os.environ.update(env)
        measure_start(stile, env, args.runs)
        measure_steps(stile, env)


if __name__ == "__main__":
    main()
