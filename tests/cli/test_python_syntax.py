"""Python's grammar. In each sample, `CALL` marks a call that must be found. All are text."""

import pytest

VALID = [
    "a, *b = c = d[1:2, ::3, ...], -CALL ** -2",
    "x: list[int] = [y async for y in CALL if y if not y for z in y]",
    "print(*a, k=lambda p, /, q=CALL, *, r, **s: 0, **b)",
    "(v := a if a is not b not in c else CALL)",
    "{**a, 1: {*b, CALL}}",
    "1if a else CALL",
    "f'{a!r:>{CALL}} {b=} {c:=5} {*d,}'",
    "f'''{CALL = # why\n}'''",
    "with (a as b, c as (d, e),): CALL",
    "try: a\nexcept* (A, B) as e: b\nelse: c\nfinally: CALL",
    "for a in *b, *c: pass\nelse: CALL",
    "match = 1; match[a]: int = match(CALL)",
    "match a, b:\n  case [1 | -2, *_] | {'k': P(x=1), **r} as q if q: CALL",
    "@a.b[0]\n# why\nasync def f[T: int, *U, **V](x: T) -> T: await CALL",
    "type Pair[**P] = tuple[int]; CALL",
    "from ... import (a as b, c,); CALL",
    "if a:\n\tif b: pass\n\\\n\tCALL",
    "print 'old', CALL,",
    "import re; with a as b: CALL",
]

BROKEN = {
    "a b\nCALL": "an operator or a comma is missing",
    "f(a, CALL": "a bracket is never closed",
    "a)\nCALL": "a bracket closes nothing",
    "a = $b; CALL": "a character that Python does not use",
    "a = 'b\nCALL": "a string is never closed",
    "a - b = CALL": "cannot be assigned to",
    "* CALL": "a star cannot come before this",
    "a = {b: c, CALL}": "neither a dictionary nor a set",
    "a =\nCALL": "ends too soon",
    "if a:\nCALL": "an indented block is missing",
    "a\n  CALL": "the indentation matches no block",
    "a\nelse: CALL": "belongs to no statement",
    "@a\nCALL": "decorates nothing",
    "def f(:\n  CALL": "not valid Python",
}


def findings(stile, code):
    code = "import os\n" + code.replace("CALL", 'os.system("git push --force")')
    [report] = stile.batch([{"lang": "python", "code": code}], "--policy", "default")
    return {finding["rule"]: finding["message"] for finding in report["findings"]}


@pytest.mark.parametrize("code", VALID)
def test_valid_code_is_read_whole(stile, code):
    found = findings(stile, code)
    assert "git.force-push" in found and "gap.syntax" not in found


@pytest.mark.parametrize(("code", "cause"), BROKEN.items())
def test_broken_code_is_a_gap_and_what_is_around_it_is_judged(stile, code, cause):
    found = findings(stile, code)
    assert "git.force-push" in found and cause in found["gap.syntax"]
