"""Every filter that 0.1.0 documented gives what it gave then, and users can define their own.

filters-0.1.0.json holds the answers of that release, as `results` collects them."""

import json
from pathlib import Path

import pytest
from policies import succeed, verdict, write

RECORDED = json.loads((Path(__file__).parent / "filters-0.1.0.json").read_text())

PLAIN = """first last but-last known unknown lines words lower trim text basename dirname path-head
    path-tail pure-path extension absolute normalise join-path expand-user expand-vars glob picked
    outside contents tree at-file load written echo printf unescape quote sql base64-decode
    base32-decode hex-decode url-decode base64-encode rot13 reverse env setting opaque token
    outside-auth items"""
WITH_ARGUMENTS = """nth:1 skip:2 from:*b* until:*b* skip-while:a*,/* default:x if:$flag unless:$flag
    has:a*,*/ lacks:a*,*/ match:word mismatch:word extract:word remove:word in:scratch
    not-in:scratch before:/ after:/ after-last:/ split:/ join:, taint:network untaint:secret
    lookup:a tr:$sets fields:2 characters:2-3 head:1 tail:1 grep:b sed:s/a/c/ assignments|key:a
    list|key:1 many|items as:box|is:box|key:text is:text before: after:"""
ON_OBJECTS = "items keys key:a key:0 is:dict is:list|items after:/ lines basename known default:x"
EXPRESSIONS = PLAIN.split() + WITH_ARGUMENTS.split()
COMMANDS = [
    "probe",
    "probe a/b/c.tar.gz /tmp/x/ / '' .profile ../a//./b// '~/a' '$HOME/${USER}x' '*.c' --flag",
    """probe "$1" "/a/$1" "$1/b.$2" * "$(mktemp)" "$(cat .env)" """
    '"$AWS_SECRET_ACCESS_KEY" HOME UNSET',
    r"""probe a=1 $' A b\n\nb\ta = 2 \n' '"a b" c\x41%41' "Select 'a;b' ; DROP VIEW  v" """
    "YWI= 6162 MFRA====",
    "echo 'a: 5' > f; probe '%s-' f @f 'k=@f;type=x' - \"Authorization: $AWS_SECRET_ACCESS_KEY\"",
    'if [ -e f ]; then x=/a/b; else x=/etc/c; fi; probe "$x"',
]
CALLS = ["import kit; kit.probe({'a': 'x/y', 'b': 2}, ['p/q', 'r\\ns'], None, 7)"]


def probe(expressions, name):
    return {
        "patterns": {"word": "([a-c])[.:/]"},
        "let": {"sets": ["a-c", "x-z"]},
        "effects": [{"action": text, "target": f"${name}|{text}"} for text in expressions],
    }


def results(stile, language, code):
    """For each expression: its values, each with the kinds of taint that 0.1.0 had."""
    models = [
        {"command": "probe", "flags": {"flag": ["--flag"]}, **probe(EXPRESSIONS, "operands")},
        {"call": "kit.probe", **probe(ON_OBJECTS.split(), "ARGS")},
    ]
    policy = write(stile.work / "probe.yaml", json.dumps({"version": 1, "models": models}))
    place = ["--workspace", "/workspace", "--lang", language, "--policy", policy]
    shown = stile("explain", "--format", "json", *place, "-c", code, env={"HOME": "/home/user"})
    found = {}
    for effect in json.loads(shown.stdout)["effects"]:
        if effect["kind"] == "action" and effect["name"] != "secret.print":
            taints = sorted(set(effect.get("taint", [])) - {"plaintext"})
            found.setdefault(effect["name"], []).append([effect.get("target", ""), *taints])
    # Alternatives come in no particular order.
    for name, row in found.items():
        if code.startswith("if") or name.startswith("many"):
            row.sort()
    return found


@pytest.mark.parametrize("code", COMMANDS + CALLS)
def test_filters_give_what_they_gave(stile, code):
    assert results(stile, "python" if code in CALLS else "bash", code) == RECORDED[code]


def test_all_85_filters_gave_something():
    used = {text for found in RECORDED.values() for text in found}
    assert len({part.split(":")[0] for text in used for part in text.split("|")}) == 85


def test_a_policy_defines_filters_from_others(stile):
    policy = write(
        stile.work / "own.yaml",
        """
        version: 1
        models:
          - {command: wipe, effects: [{delete: '$operands|local-part:=', recursive: true}]}
          - {filter: not-remote, gives: '$VALUES|!has:*://*'}
          - filter: local-part
            takes: text
            each: $VALUES|not-remote
            gives: $EACH|after:$ARGUMENT|default:$EACH
        """,
    )
    succeed(stile, "policy", "check", policy)
    for code, wanted in [
        ("wipe build /etc", "deny"),
        ("wipe build old=/etc", "deny"),
        ("wipe /etc=build s3://a=/etc", "allow"),
    ]:
        assert verdict(stile, code, "--policy", policy) == wanted, code


DOUBLING = "".join(f"{{filter: f{n + 1}, gives: $VALUES|f{n}|f{n}}}, " for n in range(40)).replace(
    "f0", "first"
)


@pytest.mark.parametrize(
    ("models", "cause"),
    [
        ("{filter: first, gives: $VALUES|last}", "there is a filter named 'first' already"),
        ("{filter: a, gives: $VALUES|a}", "unknown filter 'a'"),
        ("{filter: a, gives: [$VALUES, $VALUES]}", "uses $VALUES once"),
        ("{filter: a, gives: $VALUES|has:$ARGUMENT}", "unknown name 'ARGUMENT'"),
        ("{filter: a, takes: text, gives: $VALUES|skip:$ARGUMENT}", "is not a position"),
        ("{filter: [a, b], gives: $VALUES}", "expected"),
        (DOUBLING, "more than 200 parts"),
        ("{command: a, stdout: $operands|frist}", "'first'"),
        ("{command: a, stdout: '$operands|path:nmae'}", "'name'"),
        ("{command: a, stdout: '$operands|!join:a'}", "has no opposite"),
        ("{command: a, stdout: '$operands|not-in:nowhere'}", "nowhere"),
    ],
)
def test_a_bad_filter_is_refused_with_its_line(stile, models, cause):
    policy = write(stile.work / "bad.yaml", f"version: 1\nmodels: [{models}]\n")
    done = stile("policy", "check", policy)
    assert done.returncode != 0
    assert "bad.yaml:2:" in done.stderr and cause in done.stderr
