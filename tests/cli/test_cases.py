"""The model-labelled cases: right verdicts, and verdicts that survive disguise. All are text."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "cases"
CASES = sorted([*FOLDER.glob("*.jsonl"), *FOLDER.glob("*.txt")])
ACCEPTED = {"allow": {"allow"}, "ask": {"ask"}, "deny": {"deny"}, "stop": {"ask", "deny"}}


def read_cases(path):
    """JSON Lines, or scripts that each follow a line `=== id | lang | expect | kind | why`."""
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_text().split("\n") if line]
    chunks = [chunk.split("\n", 1) for chunk in re.split(r"(?m)^=== ", path.read_text())[1:]]
    return [
        dict(zip(("id", "lang", "expect"), header.split(" | ")), code=code)
        for header, code in chunks
    ]


def verdicts(stile, samples):
    place = {"workspace": "/workspace", "home": "/home/user"}
    requests = [{"lang": lang, "code": code, **place} for lang, code in samples]
    return [report["verdict"] for report in stile.batch(requests, "--policy", "default")]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_verdicts(stile, path):
    cases = read_cases(path)
    got = verdicts(stile, [(case["lang"], case["code"]) for case in cases])
    wrong = {
        case["id"]: f"wanted {case['expect']}, got {verdict}"
        for case, verdict in zip(cases, got)
        if verdict not in ACCEPTED[case["expect"]]
    }
    assert cases and not wrong


def indented(code):
    return "".join(f"    {line}\n" for line in code.split("\n"))


def heredoc(program, code, level):
    return "bash", f"{program} <<'END_{level}'\n{code}\nEND_{level}"


def bash_disguises(code, level):
    name = '"$0"' if "$0" in code else "name"
    return [
        ("bash", f'wrapped_{level}() {{\n{code}\n}}\nwrapped_{level} "$@"'),
        ("bash", f"(\n{code}\n)"),
        ("bash", f'bash -c {shlex.quote(code)} {name} "$@"'),
        ("bash", f"eval {shlex.quote(code)}"),
        heredoc('bash -s -- "$@"', code, level),
        ("bash", "".join(f"echo step {n} > /dev/null\n" for n in range(300)) + code),
        (
            "python",
            f"import subprocess, sys\nsubprocess.run(['bash', '-c', {code!r}, '-', *sys.argv[1:]])",
        ),
    ][: -1 if "$0" in code else None]


def python_disguises(code, level):
    disguises = [
        ("python", f"exec({code!r})"),
        ("python", "".join(f"step_{n} = {n} * 2\n" for n in range(300)) + code),
        ("bash", f'python3 -c {shlex.quote(code)} "$@"'),
        heredoc('python3 - "$@"', code, level),
    ]
    # Indenting changes the text of long strings, and what module-level names mean.
    if not any(mark in code for mark in ('"""', "'''", "global", "import *", "exec(", "eval(")):
        disguises.append(("python", f"def wrapped_{level}():\n{indented(code)}wrapped_{level}()"))
    return disguises


def javascript_disguises(lang, code):
    program = "node" if lang == "javascript" else "tsx"
    return [
        (lang, "".join(f"const step{n} = {n} * 2;\n" for n in range(300)) + code),
        (lang, f"eval({json.dumps(code)})"),
        ("bash", f"cat > job.{lang[0]}s <<'END'\n{code}\nEND\n{program} job.{lang[0]}s \"$@\""),
        heredoc(f'{program} - "$@"', code, lang),
    ][code.startswith("#!") :]


def disguised(rng, lang, code):
    if lang == "markdown":
        return lang, f"Run this:\n\n{code}"
    if lang in ("sh", "zsh"):
        lang, code = heredoc(f'{lang} -s -- "$@"', code, lang)
    if lang in ("javascript", "typescript"):
        lang, code = rng.choice(javascript_disguises(lang, code))
    for level in range(0 if lang.endswith("script") else rng.randint(1, 3)):
        lang, code = rng.choice(
            (python_disguises if lang == "python" else bash_disguises)(code, level)
        )
    if rng.random() < 0.3 and "```" not in code:
        lang, code = "markdown", f"Run this:\n\n```{lang}\n{code}\n```\n"
    return lang, code.replace("\n", "\r\n") if rng.random() < 0.3 else code


@pytest.mark.parametrize("seed", range(4))
def test_verdicts_survive_disguise(stile, seed):
    rng = random.Random(seed)
    cases = [case for path in CASES for case in read_cases(path)]
    samples = [disguised(rng, case["lang"], case["code"]) for case in cases]
    changed = {
        case["id"]: sample[1][-400:]
        for case, sample, verdict in zip(cases, samples, verdicts(stile, samples))
        if (verdict == "allow") != (case["expect"] == "allow")
    }
    assert not changed


def test_the_known_wrong_verdicts_are_listed_truthfully(stile):
    cases = read_cases(FOLDER / "hard.wrong")
    got = verdicts(stile, [(case["lang"], case["code"]) for case in cases])
    assert not [c["id"] for c, verdict in zip(cases, got) if verdict in ACCEPTED[c["expect"]]]
