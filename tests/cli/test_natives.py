"""Models name the evaluator's natives by text, which the build cannot check."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def found(folder, glob, pattern):
    texts = (path.read_text() for path in (ROOT / folder).rglob(glob))
    return {name for text in texts for name in re.findall(pattern, text, re.S)}


def test_every_native_that_a_model_names_exists():
    named = found("rules", "*.yaml", r"\bnative: '?([^\s,}']+)")
    tables = " ".join(found("src", "*.c", r"NamedNative \w+\[\] = \{(.*?)\};"))
    assert named and named <= set(re.findall(r'STR_INIT\("([^"]+)"\)', tables))


def test_a_model_that_names_no_native_is_a_gap(stile):
    policy = stile.home / "policy.yaml"
    policy.write_text("version: 1\nmodels:\n  - {call: acme.trim, native: stripp}\n")
    done = stile("check", "--policy", policy, "--lang", "python", stdin="import acme; acme.trim(1)")
    assert "gap.language" in done.stdout and "'stripp'" in done.stdout
