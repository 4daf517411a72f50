"""Runs generated programs in the sandbox, and compares their calls with stile's effects.

Usage: compare.py BUILD-FOLDER COUNT [FIRST-SEED [FAMILY...]]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

from javascript_programs import JavaScript
from python_programs import Python
from shell_programs import Scraps, Shell
from zsh_programs import Zsh

HERE = Path(__file__).resolve().parent
BATCH = 250
FAMILIES = {
    "bash": ("bash", lambda seed: Shell(seed, bash=True)),
    "dash": ("sh", lambda seed: Shell(seed, bash=False)),
    "zsh": ("zsh", Zsh),
    "python": ("python", Python),
    "javascript": ("javascript", JavaScript),
    "bash-scraps": ("bash", Scraps),
    "dash-scraps": ("sh", Scraps),
    "zsh-scraps": ("zsh", Scraps),
}
# How a call that happened is accounted for, from the best way to none.
OUTCOMES = ["exact", "alternative", "holes", "unknown", "gap", "missed"]


def generate(family, seeds):
    language, grammar = FAMILIES[family]
    names = (f"{family} {seed}" for seed in seeds)
    return [{"id": name, "lang": language, "code": grammar(name).program()} for name in names]


def real_calls(build, programs):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "programs.json").write_text(json.dumps(programs))
        command = [build / "stile", "run", "--policy", "sandboxed", "--no-log", "--timeout", "900"]
        command += ["--read", folder, "--read", HERE, "--lang", "bash", "-c"]
        command += [f"python3 -I '{HERE}/driver.py' '{folder}/programs.json'"]
        env = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
        env["HOME"] = folder + "/home"
        done = subprocess.run(command, capture_output=True, cwd=folder, env=env)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return json.loads(done.stdout)


def expected_calls(build, programs):
    lines = "".join(json.dumps(program) + "\n" for program in programs).encode()
    printed = subprocess.check_output([build / "tests" / "differential_patterns"], input=lines)
    return [json.loads(line) for line in printed.splitlines()]


@cache
def fits(pieces, word):
    """Whether `word` is the text, or one of the words that a text with holes splits into."""
    if None not in pieces:
        return "".join(pieces) == word
    pattern = "".join(".*" if piece is None else re.escape(piece) for piece in pieces)
    return re.fullmatch(pattern, word, re.DOTALL) is not None


def ends(alternatives, call, at, holes):
    """Where a word that starts at `at` can end. One with a hole may stand for any number."""
    for pieces in map(tuple, alternatives):
        if None not in pieces:
            if at < len(call) and fits(pieces, call[at]):
                yield at + 1
        elif holes:
            yield from (i for i in range(at, len(call) + 1) if fits(pieces, " ".join(call[at:i])))


def matches(argv, call, holes):
    reached = {0}
    for plural, *alternatives in argv:
        starts, reached = reached, set(reached) if plural else set()
        while starts:
            found = {end for at in starts for end in ends(alternatives, call, at, holes)} - reached
            reached |= found
            starts = found if plural else None
    return len(call) in reached


def blurred(argv):
    """As `explain` shows it: nothing is said of a word that has a hole. Its known parts can be
    wrong when the hole is split, trimmed or padded."""
    return [
        [word[0], *([None] if None in pieces else pieces for pieces in word[1:])] for word in argv
    ]


def outcome(call, expected):
    known = [argv for argv in expected["calls"] if matches(argv, call, holes=False)]
    if known:
        single = any(all(len(word) == 2 and not word[0] for word in argv) for argv in known)
        return "exact" if single else "alternative"
    # Unknown words count only in a call that is known to be the marker's.
    marked = [argv for argv in expected["calls"] if argv and ["m"] in argv[0]]
    if any(matches(argv, call, holes=True) for argv in marked):
        return "holes"
    if any(matches(blurred(argv), call, holes=True) for argv in marked):
        return "unknown"
    return "gap" if expected["doubt"] else "missed"


def describe(call, expected, program):
    near = [argv[2:] for argv in expected["calls"] if argv[1:2] and [*call[1:2]] in argv[1]]
    return f"{program['id']}: missed {call}, expected {near[:3]}\n{program['code']}"


def compare(build, programs):
    """How many calls had each outcome, and a description of each program with a missed one."""
    tally, misses = Counter(), []
    for start in range(0, len(programs), BATCH):
        batch = programs[start : start + BATCH]
        real, foreseen = real_calls(build, batch), expected_calls(build, batch)
        assert len(real) == len(foreseen) == len(batch)
        for program, calls, expected in zip(batch, real, foreseen):
            outcomes = {call: outcome(call, expected) for call in map(tuple, calls)}
            tally.update(outcomes.values())
            missed = [call for call in outcomes if outcomes[call] == "missed"]
            if missed:
                misses.append(describe(missed[0], expected, program))
    return tally, sorted(misses, key=len)


def main(build, count, first="0", *families):
    missed = False
    for family in families or FAMILIES:
        seeds = range(int(first), int(first) + int(count))
        tally, misses = compare(Path(build).resolve(), generate(family, seeds))
        print(*misses, sep="\n", end="")
        counts = ", ".join(f"{tally[name]} {name}" for name in OUTCOMES)
        print(f"{family}: {count} programs, {sum(tally.values())} calls: {counts}", flush=True)
        missed |= bool(misses)
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
