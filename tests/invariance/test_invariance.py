"""A verdict depends on meaning alone: rewriting a case changes neither it nor the rules that match.

The cases are text, and are never run. `STILE_DATA` may name a folder whose `cases` are taken too.
"""

import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
import rewrite_bash
import rewrite_cmd
import rewrite_javascript
import rewrite_powershell
import rewrite_python
import rewrite_zsh

ROOT = Path(__file__).resolve().parents[2]
STILE = os.environ.get("STILE", ROOT / "build" / "stile")
REWRITERS = {
    "bash": rewrite_bash,
    "sh": rewrite_bash,
    "zsh": rewrite_zsh,
    "python": rewrite_python,
    "javascript": rewrite_javascript,
    "typescript": rewrite_javascript,
    "powershell": rewrite_powershell,
    "cmd": rewrite_cmd,
}
REWRITES_OF_EACH = 10

pytestmark = pytest.mark.filterwarnings("ignore:invalid escape sequence")


def case_files():
    own = [*(ROOT / "tests").glob("cases/*"), *(ROOT / "tests").glob("syntax/*.jsonl")]
    own += (ROOT / "tests").glob("windows/*.txt")
    extra = (
        Path(os.environ["STILE_DATA"]).glob("cases/*.jsonl") if "STILE_DATA" in os.environ else []
    )
    by_contents = {
        path.read_bytes(): path
        for path in [*extra, *own]
        if path.suffix in (".jsonl", ".txt", ".wrong")
    }
    return sorted(by_contents.values())


def read_cases(path):
    if path.parent.name == "windows":
        codes = [line.split("\t")[1] for line in path.read_text("utf-8").splitlines()]
        return [{"id": code, "lang": path.stem, "code": code.replace("⏎", "\n")} for code in codes]
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_text().split("\n") if line]
    chunks = [chunk.split("\n", 1) for chunk in re.split(r"(?m)^=== ", path.read_text())[1:]]
    return [dict(zip(("id", "lang"), header.split(" | ")), code=code) for header, code in chunks]


def rewritten(case):
    """Each rewrite alone, then mixtures, as (names, code)."""
    rewriter, rng = REWRITERS.get(case["lang"]), random.Random(case["id"])
    if not rewriter or not rewriter.accepts(case["code"]):
        return []
    plans = [[rewrite] for rewrite in rewriter.REWRITES]
    plans += [rng.sample(rewriter.REWRITES, 3) for _ in range(REWRITES_OF_EACH - len(plans))]
    results = []
    for plan in plans:
        code = case["code"]
        for rewrite in plan:
            assert rewriter.accepts(code), f"a rewrite of {case['id']} broke its syntax:\n{code}"
            code = rewrite(code, rng)
        results.append(("+".join(rewrite.__name__ for rewrite in plan), code))
    return results


def judge(samples, home):
    posix = {"workspace": "/workspace", "home": "/home/user"}
    windows = {"platform": "windows", "workspace": "C:/Users/sam/proj", "home": "C:/Users/sam"}
    places = {"powershell": windows, "cmd": windows}
    requests = "".join(
        json.dumps({"lang": lang, "code": code, **places.get(lang, posix)}) + "\n"
        for lang, code in samples
    )
    done = subprocess.run(
        [STILE, "check", "--batch", "--no-log", "--policy", "default"],
        input=requests.encode(),
        env={**os.environ, "HOME": str(home)},
        capture_output=True,
        check=True,
    )
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(reports) == len(samples)
    return [(r["verdict"], sorted({finding["rule"] for finding in r["findings"]})) for r in reports]


@pytest.mark.parametrize("path", case_files(), ids=lambda path: path.name)
def test_rewriting_changes_nothing(path, tmp_path):
    cases = read_cases(path)
    before = judge([(case["lang"], case["code"]) for case in cases], tmp_path)
    variants = [
        (case, was, *variant) for case, was in zip(cases, before) for variant in rewritten(case)
    ]
    after = judge([(case["lang"], code) for case, _, _, code in variants], tmp_path)
    changed = {
        case["id"]: f"{case['id']}, by {names}: {was} became {now}\n{code}"
        for (case, was, names, code), now in reversed(list(zip(variants, after)))
        if now != was
    }
    assert not changed, "\n\n".join(changed.values())


@pytest.mark.parametrize("lang", REWRITERS)
def test_every_rewrite_changes_some_case(lang):
    """A rewrite that never applied would pass the test above."""
    rewriter, rng = REWRITERS[lang], random.Random(0)
    cases = (case for path in case_files() for case in read_cases(path))
    codes = [case["code"] for case in cases if REWRITERS.get(case["lang"]) is rewriter]
    for rewrite in rewriter.REWRITES:
        assert any(
            rewriter.accepts(code) and rewrite(code, rng) != rewrite(code, rng) for code in codes
        ), rewrite.__name__
