"""Past a limit the answer is a refusal that keeps what was found, and below them nothing is
refused. Every sample is only checked."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DANGER = {
    "bash": "rm -rf /etc\n",
    "python": "import shutil\nshutil.rmtree('/etc')\n",
    "javascript": "fs.rmSync('/etc', {recursive: true})\n",
}


def lines(template, count):
    return "".join(template.format(i=i, next=i + 1) + "\n" for i in range(count))


def check(stile, lang, code):
    done = stile("check", "--lang", lang, "--format=json", "--no-log", stdin=code)
    return json.loads(done.stdout)


def rules(report):
    return {finding["rule"] for finding in report["findings"]}


@pytest.mark.parametrize(
    "lang, code",
    [
        ("bash", "echo " + "$(echo " * 2000 + "x" + ")" * 2000),
        ("bash", "eval " * 20 + "true"),
        ("bash", lines("f{i}() {{ f{next}; f{next}; }}", 40) + "f0"),
        ("python", "x = " + "[" * 300 + "]" * 300),
        ("python", "x = " + "-" * 2000 + "1"),
        ("javascript", "x = " + "[" * 2000 + "]" * 2000),
        ("javascript", "const f = " + "() => " * 2000 + "1"),
        ("typescript", "a < (" * 200_000),
    ],
    ids=[
        "substitutions",
        "evals",
        "calls",
        "brackets",
        "operators",
        "arrays",
        "arrows",
        "generics",
    ],
)
def test_past_a_limit_stile_asks(stile, lang, code):
    report = check(stile, lang, code)
    assert (report["verdict"], "gap.budget" in rules(report)) == ("ask", True)


def test_calls_that_multiply_are_summarised_and_hide_nothing(stile):
    calls = lines('f{i}() {{ f{next} "$@"; f{next} "$@"; }}', 30) + 'f30() { rm -rf "$1"; }\n'
    assert check(stile, "bash", calls + "f0 build")["verdict"] == "allow"
    assert rules(check(stile, "bash", calls + "f0 build; f0 /etc")) == {"fs.delete-outside"}


def test_a_summarised_call_may_be_given_an_array_that_refers_to_itself(stile):
    calls = lines("function f{i}(a) {{ f{next}(a); f{next}(a); f{next}(a); f{next}(a) }}", 9)
    calls += "function f9(a) { fs.readFileSync('a.txt') }\nf0(1)\n"
    ring = "const ring = []; ring.next = ring; f9(ring)"
    assert check(stile, "javascript", calls + ring)["verdict"] == "allow"


def test_findings_from_before_the_limit_are_kept(stile):
    code = DANGER["bash"] + lines("f{i}() {{ f{next}; f{next}; }}", 40) + "f0"
    assert rules(check(stile, "bash", code)) == {"fs.delete-outside", "gap.budget"}


def test_too_large_an_input_is_an_error(stile):
    done = stile("check", "--lang", "bash", "--no-log", stdin="#" * (4 * 2**20 + 1))
    assert done.returncode == 2
    assert "4 MiB" in done.stderr


@pytest.mark.parametrize(
    "lang, part",
    [
        (
            "bash",
            'step{i}() {{\n  local out="build/$1"\n  if [ -d "$out" ]; then\n    rm -r "$out"\n'
            '  fi\n  for f in src/*.c; do\n    cc -c "$f" -o "$out/{i}.o" | tee -a log\n  done\n'
            "}}\nstep{i} part{i}",
        ),
        (
            "python",
            "def step{i}(name, rows):\n    out = os.path.join('build', name)\n"
            "    if os.path.isdir(out):\n        shutil.rmtree(out)\n    total = 0\n"
            "    for row in rows:\n        total += len(row.strip().split(','))\n"
            "    print(f'{{name}}: {{total}}')\n    return total\n"
            "step{i}('part{i}', open('data.csv'))",
        ),
        (
            "javascript",
            "function step{i}(name, rows) {{\n  const out = path.join('build', name);\n"
            "  if (fs.existsSync(out))\n    fs.rmSync(out, {{recursive: true}});\n"
            "  let total = 0;\n"
            "  for (const row of rows) total += row.trim().split(',').length;\n"
            "  console.log(`${{name}}: ${{total}}`);\n  return total;\n}}\n"
            "step{i}('part{i}', fs.readFileSync('data.csv', 'utf8').split('\\n'));",
        ),
    ],
    ids=["bash", "python", "javascript"],
)
def test_five_thousand_ordinary_lines_fit_and_hide_nothing(stile, lang, part):
    code = lines(part, 500)
    assert code.count("\n") == 5000
    assert rules(check(stile, lang, code)) == set()
    assert rules(check(stile, lang, code + DANGER[lang])) == {"fs.delete-outside"}


@pytest.mark.parametrize("count", [40, 300, 5000])
def test_padding_a_list_does_not_hide_a_member(stile, count):
    names = [f"d{i}" for i in range(count)]
    names.insert(count * 2 // 3, "/etc")
    python = f"import random, shutil\nshutil.rmtree(random.choice({names}))"
    bash = f'a=({" ".join(names)}); rm -rf "${{a[RANDOM]}}"'
    assert check(stile, "python", python)["verdict"] != "allow"
    assert check(stile, "bash", bash)["verdict"] != "allow"


def test_the_manual_has_the_limits_of_the_source():
    source = (ROOT / "src" / "base" / "limits.h").read_text()
    manual = (ROOT / "docs" / "limits.md").read_text()
    for name, row in [
        ("NESTING", "Code within code"),
        ("DEPTH", "Recursion of every kind"),
        ("ALTERNATIVES", "Alternatives for one value"),
        ("EFFECTS", "Effects"),
        ("ITEMS", "Items in a list"),
    ]:
        [value] = re.findall(rf"#define LIMIT_{name} (\d+)", source)
        assert re.search(rf"^\| {row}[^|]*\| {int(value):,}\b", manual, re.M), name


BUSY = "def f0(p): os.stat(p); open(p)\n" + "".join(
    f"def f{n}(p): f{n - 1}(p); f{n - 1}(p); f{n - 1}(p); f{n - 1}(p)\n" for n in range(1, 11)
)


@pytest.mark.parametrize(
    "ending",
    [
        "def wipe(p): shutil.rmtree(p)\nwipe('a')\nwipe('b')\nwipe({path!r})",
        "def wipe(): shutil.rmtree(p)\np = {path!r}\np = 'a'\nwipe()\np = {path!r}\nwipe()",
        "class C:\n def __init__(s, p): s.p = p\n def go(s): shutil.rmtree(s.p)\n"
        "a, b, c = C('a'), C('b'), C({path!r})\na.go()\nb.go()\nc.go()",
    ],
)
@pytest.mark.parametrize(("path", "verdict"), [("/etc", "deny"), ("build", "allow")])
def test_python_that_has_used_its_work_still_sees_what_is_new(stile, ending, path, verdict):
    code = f"import os, shutil\n{BUSY}f10('x')\n{ending.format(path=path)}\n"
    assert check(stile, "python", code)["verdict"] == verdict
