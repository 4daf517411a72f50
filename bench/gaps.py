#!/usr/bin/env python3
"""Counts false gaps in real code: the shell scripts of /usr/bin that their shell accepts, and the
modules of CPython's library that it compiles. They are only analysed, never run."""

from __future__ import annotations

import argparse
import ast
import json
import re
import subprocess
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from pathlib import Path

SHEBANG = re.compile(rb"#!\s*\S*/(?:env +)?(bash|sh|dash|zsh)\b")
MOST_BUDGET_GAPS = 0.002
Sample = tuple[Path, str, str]  # path, language, code


def text_of(path: Path) -> str | None:
    try:
        return path.read_bytes().decode()
    except (OSError, UnicodeDecodeError):
        return None


def files_in(folders: list[Path], pattern: str) -> list[Path]:
    found = {path.resolve() for folder in folders for path in folder.rglob(pattern)}
    return sorted(path for path in found if path.is_file())


def shell_scripts(folders: list[Path]) -> Iterator[Sample]:
    for path in files_in(folders, "*"):
        with path.open("rb") as file:
            shebang = SHEBANG.match(file.readline(200))
        code = text_of(path) if shebang else None
        if shebang and code:
            language = shebang[1].decode().replace("dash", "sh")
            checker = ["zsh", "-fn"] if language == "zsh" else ["bash", "-n"]
            if subprocess.run([*checker, path], capture_output=True).returncode == 0:
                yield path, language, code


def python_modules(folders: list[Path]) -> Iterator[Sample]:
    warnings.simplefilter("ignore")
    for path in files_in(folders, "*.py"):
        code = text_of(path)
        if not code or {"site-packages", "dist-packages"} & set(path.parts):
            continue
        try:
            ast.parse(code)
        except (SyntaxError, ValueError):
            continue
        yield path, "python", code


def own_gaps(report: dict[str, list[dict[str, str]]], rule: str) -> list[str]:
    return [f"{f['line']}: {f['message']}" for f in report["findings"] if f["rule"] == rule]


def count(stile: Path, title: str, samples: list[Sample]) -> bool:
    requests = "".join(json.dumps({"lang": lang, "code": code}) + "\n" for _, lang, code in samples)
    command = [str(stile), "check", "--batch", "--no-log", "--policy", "default"]
    printed = subprocess.check_output(command, input=requests.encode())
    reports = [json.loads(line) for line in printed.splitlines()]
    assert samples and len(reports) == len(samples) and not any("error" in r for r in reports)
    totals = dict.fromkeys(("gap.syntax", "gap.budget"), 0)
    for (path, _, _), report in zip(samples, reports):
        for rule in totals:
            if gaps := own_gaps(report, rule):
                totals[rule] += 1
                print(f"    {path}:{gaps[0]} [{rule}]")
    syntax, budget = totals.values()
    met = syntax == 0 and budget <= MOST_BUDGET_GAPS * len(samples)
    print(
        f"{title}: {len(samples)} files, {syntax} with gap.syntax (goal: 0), {budget} with "
        f"gap.budget (goal: {MOST_BUDGET_GAPS:.1%} at most){'' if met else ', MISSED'}"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--shell", type=Path, nargs="*", default=[Path("/usr/bin")])
    parser.add_argument(
        "--python", type=Path, nargs="*", default=[Path(sysconfig.get_path("stdlib"))]
    )
    args = parser.parse_args()
    stile = args.build / "stile"
    met = not args.shell or count(stile, "shell scripts", list(shell_scripts(args.shell)))
    met &= not args.python or count(stile, "Python modules", list(python_modules(args.python)))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
