"""Models name the evaluator's natives by text, which the build cannot check."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def found(folder, glob, pattern):
    texts = (path.read_text() for path in (ROOT / folder).rglob(glob))
    return {name for text in texts for name in re.findall(pattern, text, re.S)}


def test_every_native_that_a_model_names_exists():
    named = found("rules", "*.yaml", r"\bnative: '?([^\s,}']+)")
    tables = " ".join(found("src", "*.c", r"NamedNative \w+\[\] = \{(.*?)\};"))
    defined = found("rules", "*.yaml", r"\bdefine: '\w+:([^']+)")
    assert named and named <= defined | set(re.findall(r'STR_INIT\("([^"]+)"\)', tables))


def test_a_model_that_names_no_native_is_a_gap(stile):
    policy = stile.home / "policy.yaml"
    policy.write_text("version: 1\nmodels:\n  - {call: acme.trim, native: stripp}\n")
    done = stile("check", "--policy", policy, "--lang", "python", stdin="import acme; acme.trim(1)")
    assert "gap.language" in done.stdout and "'stripp'" in done.stdout


@pytest.mark.parametrize(
    "definition, wanted",
    [
        ("lambda f, *rest: f(_strip(' /etc '))", "fs.delete-system"),
        ("lambda f: f(", "gap.syntax"),
        ("3", "gap.language"),
        ("lambda f: _stripp(f)", "gap.language"),
        ("lambda f: _mine(f)", "gap.budget"),
    ],
)
def test_a_native_that_a_policy_defines(stile, definition, wanted):
    policy = stile.home / "policy.yaml"
    models = [{"define": "python:mine", "as": definition}, {"call": "acme.run", "native": "mine"}]
    policy.write_text(json.dumps({"version": 1, "models": models}))
    code = "import acme, shutil\nacme.run(shutil.rmtree)"
    done = stile("check", "--policy", policy, "--lang", "python", stdin=code)
    assert wanted in done.stdout


def test_a_lambda_that_eval_gives_is_followed(stile):
    code = 'import os; eval("lambda p: os.remove(p)")("/etc/hosts")'
    assert "fs.delete-system" in stile("check", "--lang", "python", stdin=code).stdout
