"""JavaScript's ways in, and what it follows on the disk. Every sample is only checked."""

import json

import pytest

DELETE = "require('fs').rmSync('/etc', {recursive: true});\n"


def stops(stile, *words, stdin=""):
    report = json.loads(stile("check", "--format=json", "--no-log", *words, stdin=stdin).stdout)
    return {finding["rule"] for finding in report["findings"] if finding["action"] != "warn"}


def save(stile, name, data):
    path = stile.work / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize(
    "name, data",
    [
        ("a.cjs", DELETE),
        ("a.mts", "const f = <T>(a: T) => a;\n" + DELETE),
        ("a.tsx", "const a = <b c={1 as number}>it's</b>;\n" + DELETE),
        ("typed.js", "let a: number;\n" + DELETE),
        ("job", "#!/usr/bin/env -S npx tsx\n" + DELETE),
        ("guessed", DELETE),
        ("marked.js", "\ufeff" + DELETE),
        ("windows.js", ("// a\n" + DELETE).replace("\n", "\r\n")),
        ("mac.js", "let a // a\r" + DELETE),
        ("separator.js", "// a\u2028" + DELETE),
        ("wide.js", DELETE.encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_files_as_people_save_them(stile, name, data):
    save(stile, name, data)
    assert stops(stile, name) == {"fs.delete-outside"}


@pytest.mark.parametrize(
    "name, padding, followed",
    [
        ("lib/a.js", "", True),
        ("node_modules/a/a.js", "", False),
        ("dist/a.js", "a=1;" * 4000, False),
        ("dist/a.js", "a = 1;\n" * 200_000, False),
        ("lib/a.js", "a = 1;\n" * 2000, True),
        ("dist/a.js", "a = 1;\n" * 2000 + "// node_modules/b/b.js\n", False),
        ("dist/a.js", "a = 1;\n" * 2000 + "function __webpack_require__(id) {}\n", False),
    ],
    ids=["own", "installed", "minified", "huge", "long", "esbuild", "webpack"],
)
def test_only_the_projects_own_code_is_followed(stile, name, padding, followed):
    save(stile, name, DELETE + padding)
    wanted = {"fs.delete-outside"} if followed else set()
    assert stops(stile, "--lang", "bash", "-c", f"node {name}") == wanted
    assert stops(stile, "--lang", "javascript", "-c", f"require('./{name}')") == wanted


def test_a_minified_file_is_judged_when_it_is_the_one_checked(stile):
    save(stile, "a.js", DELETE + "a=1;" * 4000)
    assert stops(stile, "a.js") == {"fs.delete-outside"}


@pytest.mark.parametrize(
    "code, rule",
    [
        ("require('child_process').execSync('ls')", "javascript.subprocess"),
        ("eval('1')", "javascript.eval"),
        ("fetch('https://example.com')", "net.any"),
    ],
)
def test_strict_denies_what_the_default_allows(stile, code, rule):
    assert stops(stile, "--lang", "javascript", "-c", code) == set()
    assert stops(stile, "--policy", "strict", "--lang", "javascript", "-c", code) == {rule}


@pytest.mark.parametrize("code", ["f(", "let = = 1", "`${", "class { a(", "with (a) b()"])
def test_a_gap_hides_nothing_before_it(stile, code):
    found = stops(stile, "--lang", "javascript", stdin=DELETE + code)
    assert found == {"fs.delete-outside", "gap.syntax"}
