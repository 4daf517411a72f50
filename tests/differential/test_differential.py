"""Every call that a real shell or Python makes is one that stile foresaw, or stile stopped."""

import os
import re
from pathlib import Path

import pytest
from compare import FAMILIES, HERE, compare, expected_calls, generate, outcome

BUILD = Path(os.environ.get("STILE", HERE.parents[1] / "build" / "stile")).resolve().parent
PROGRAMS = 100


def read_regressions():
    _, *fields = re.split(r"(?m)^### (\w+) (.*)\n", (HERE / "regressions.txt").read_text("utf-8"))
    triples = zip(fields[0::3], fields[1::3], fields[2::3])
    return [{"id": name, "lang": lang, "code": code} for lang, name, code in triples]


@pytest.mark.parametrize("family", FAMILIES)
def test_generated_programs(family):
    tally, misses = compare(BUILD, generate(family, range(PROGRAMS)))
    assert not misses, "\n".join(misses)
    # Programs that never ran, or an analysis that knows nothing, would miss nothing either.
    calls = sum(tally.values())
    assert calls > PROGRAMS * 0.8
    assert tally["exact"] > calls * 0.7
    assert tally["gap"] + tally["unknown"] < calls * 0.05


@pytest.mark.parametrize("program", read_regressions(), ids=lambda program: program["id"])
def test_what_was_once_missed(program):
    tally, misses = compare(BUILD, [program])
    assert tally and not misses


@pytest.mark.parametrize(
    "code, call, wanted",
    [
        ("m a", "m a", "exact"),
        ("m a", "m b", "missed"),
        ("m a", "m a a", "missed"),
        ("m a", "m", "missed"),
        ("m && x=a || x=b; m $x", "m b", "alternative"),
        ("m && x=a || x=b; m $x", "m c", "missed"),
        ('m "a$(m)"', "m ab", "holes"),
        ('m "a$(m)"', "m b", "unknown"),
        ('m a "$(m)"', "m b b", "missed"),
        ("m a\nfi", "m b", "gap"),
    ],
)
def test_outcomes_are_told_apart(code, call, wanted):
    [expected] = expected_calls(BUILD, [{"lang": "bash", "code": code}])
    assert outcome(tuple(call.split()), expected) == wanted
