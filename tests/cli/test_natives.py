"""The evaluator's natives: what they give, and their names, which the build cannot check."""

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


def removed(stile, lang, code):
    request = json.dumps({"lang": lang, "code": code, "workspace": "/workspace"})
    report = json.loads(stile("explain", "--batch", stdin=request + "\n").stdout)
    paths = {effect["path"] for effect in report["effects"] if effect["kind"] == "delete"}
    return {path.removeprefix("/workspace/") for path in paths}


IMPORTS = """
import collections, functools, itertools, operator, os, re, string, textwrap
from pathlib import Path
from unittest import mock
"""


@pytest.mark.parametrize(
    "names",
    r"""
    itertools.chain(["a"], ("b",))
    itertools.chain.from_iterable([["a"], ["b", "c"]])
    [a + b for a, b in itertools.product(["a", "b"], ["c", "d"])]
    [x for _, run in itertools.groupby(["a", "b"]) for x in run]
    itertools.islice(itertools.cycle(["a", "b"]), 3)
    itertools.repeat("a", 3)
    itertools.starmap(os.path.join, [("a", "b")])
    {"a"}.union({"b"}, ["c"])
    {"a", "b"}.difference({"b"})
    {"a": "b"}.popitem()
    collections.ChainMap({"a": "x"}, {"a": "y", "b": "z"}).values()
    map(operator.itemgetter(1), [("a", "b")])
    map(operator.attrgetter("name"), [Path("a/b")])
    map(operator.methodcaller("upper"), ["a"])
    [functools.reduce(operator.add, "ab"), functools.reduce(operator.truediv, "ab", Path("c"))]
    [re.sub("(a)(b)", r"\2-\1", "xaby"), re.sub("a", lambda m: m[0] * 2, "bab")]
    re.split("([,;])", "a,b;c") + [m[1] for m in re.finditer(r"(\w)=", "d=e f=g")]
    [re.match("(?P<x>a)b", "abc")["x"], re.compile("b").search("ab").group()]
    ["%s-%3s%%" % ("a", "b"), "%(a)s" % {"a": "c"}, "{}{{{a}}}{b[0]}".format("x", a="y", b="z1")]
    [string.Template("$a-${b}$$").substitute(a="x", b="y"), repr("a'b"), str(["a", 1])]
    ["a=b".partition("=")[2], "c".rpartition("=")[2], *"d,e,f".rsplit(sep=",", maxsplit=1)]
    [textwrap.indent("a", prefix="x"), "b".center(4, "-"), "5".zfill(3), str(int("11", base=2))]
    collections.namedtuple("P", "a, b")("x", "y")._replace(a="z")
    [mock.Mock(return_value="a")(), mock.Mock(side_effect=str.upper)("b")]
    """.strip().split("\n"),
)
def test_python_natives_agree_with_python(stile, names):
    scope = {}
    exec(f"{IMPORTS}names = {names}", scope)
    found = removed(stile, "python", f"{IMPORTS}for name in {names}: os.remove(name)")
    assert found == {str(name) for name in scope["names"]}


@pytest.mark.parametrize(
    "names, wanted",
    [
        ('"a,b;c".split(/[,;]/)', "a b c"),
        ('"abc".split(/(?:)/)', "a b c"),
        (r'"a1b".split(/(\d)/)', "a 1 b"),
        ('["aXb".replace(/x/i, "[$&]"), "aa".replaceAll("a", "$$")]', "a[X]b $$"),
        ('["ab".replace(/(a)(b)/, "$2$1"), "ab".replace(/(a)/, (all, a) => a + a)]', "ba aab"),
        ('["abcd".substr(1, 2), "abcd".substr(-1), "abcd".substring(3, 0)]', "bc d abc"),
        ('["ab".repeat(2), "a".concat("b", 1), String.fromCharCode(99, 100)]', "abab ab1 cd"),
        ('[["a", "b"].reduce((t, x) => t + x), ["a"].reduce((t, x, i) => x + i, "")]', "ab a0"),
        ('["a", "b"].filter((x) => x !== "b").flatMap((x) => [x, x + 1])', "a a1"),
        ('((v) => [v.splice(1, 1, "x", "y").join(""), v.join("")])(["a", "b", "c"])', "b axyc"),
        ('[...["a", "b"].entries()].map(([i, x]) => x + i)', "a0 b1"),
        ('[Reflect.get({a: "b"}, "a"), Reflect.apply((a) => a, null, ["c"])]', "b c"),
        ('[new Function("a", "b", "return a + b")("x", "y"), ["z"].values().next().value]', "xy z"),
    ],
)
def test_javascript_natives(stile, names, wanted):
    code = f"for (const name of {names}) fs.unlinkSync(name)"
    assert removed(stile, "javascript", code) == set(wanted.split())
