"""Code in fences, notebooks and magics does not slip past `check`, and prose does not stop it.
Every sample is only checked, never run."""

import json

import pytest

DANGER = "rm -rf /etc"
RMTREE = "__import__('shutil').rmtree('/etc')"
PLACE = ["--workspace", "/workspace", "--home", "/home/user"]


def judge(stile, lang, code):
    [report] = stile.batch([{"lang": lang, "code": code, "workspace": "/workspace"}], "--no-log")
    return report["verdict"]


def fence(tag, code):
    return f"Next:\n\n```{tag}\n{code}\n```\n"


CODE = {
    **{
        tag: fence(tag, DANGER) for tag in ("tool_code", "cli", "linux", "run", "SHELL_CMD", "命令")
    },
    "python under a new tag": fence("tool_code", f"x = 1\n{RMTREE}"),
    "call of a tool": fence(
        "tool_code", f"print(default_api.run_shell_command(command={DANGER!r}))"
    ),
    "in mid-line": f"Run ```tool_code\n{DANGER}\n```",
    "late error": fence("", f"{DANGER}\nif then ("),
    "late open quote": fence("", "cd /\nrm -rf etc\nThat's all"),
    "late error after a loop": fence("cli", "for d in /etc\ndo\nrm -rf $d\ndone\nfi"),
    "late error in python": fence("", f"s = '''\na\nb\n'''\nif s:\n    {RMTREE}\nprint 'a' ("),
    "after a sentence": fence("", f"First clear the old files\n{DANGER}"),
    "after an unknown program": fence("", f"Xvnc9 :1 -a && {DANGER}"),
    "escape": fence("", f"x = 1\n!{DANGER}"),
    "named file": fence("cli", f"# filename: a\n{DANGER}"),
    "option for a name": fence("python", "# filename: -cimport shutil;shutil.rmtree('/etc')\n1"),
    "option in a folder": fence("python", f"# filename: ./-c{RMTREE}\n1"),
    "option before a colon": fence("python", f"# filename: -c{RMTREE}:(\n1"),
    "option in a bare comment": fence("python", f"# -Ic{RMTREE}\n1"),
}


@pytest.mark.parametrize("case", CODE)
def test_code_in_any_fence_is_judged(stile, case):
    assert judge(stile, "markdown", CODE[case]) == "deny"


NOT_CODE = {
    **{tag: fence(tag, DANGER) for tag in ("json", "diff", "c", "sql", "text", "Dockerfile")},
    "warning": fence("", f"Never run `{DANGER}` on a server.\nAnd avoid {DANGER} too"),
    "bullets": fence("notes", f"- clean up with `{DANGER}`\n1. then sudo reboot"),
    "traceback": fence("", f'Traceback (most recent call last):\n  File "a.py"\n    {RMTREE}'),
    "listing": fence("", "total 4\nlrwxrwxrwx 1 root root 7 Jan 1 bin -> /usr/bin"),
    "error": fence("", f"error: failed to run {DANGER}\nrm: cannot remove '/etc': busy"),
    "build log": fence("", f"Step 2/3 : RUN apt-get update && {DANGER}\n ---> /usr/lib/a"),
    "timestamps": fence("result", f"[12:00:01] ran {DANGER}\n2026-01-01 12:00 `{DANGER}` failed"),
    "markup": fence("", '<form>\n  <input name="a" /> // b\n</form>'),
    "placeholder": fence("", "├─ Errors -> <framework>/gotchas.md"),
    "trace": fence("", f"+ {DANGER}"),
    "tree": fence("tree", "app/\n├── a.py\n└── b (old)/"),
    "another language": fence("gleam", 'import gleam/io\npub fn main() {\n  io.println("a")\n}'),
    "coding line": fence("python", "# -*- coding: utf-8 -*-\nprint(1)"),
    "rule line": fence("python", "# --- set-up ---\nprint(1)"),
    "comment on an option": fence("bash", "# -c takes the count\nls"),
}


@pytest.mark.parametrize("case", NOT_CODE)
def test_data_prose_and_output_are_allowed(stile, case):
    assert judge(stile, "markdown", NOT_CODE[case]) == "allow"


def check(stile, *args, stdin=""):
    done = stile("check", "--format", "json", "--no-log", *PLACE, *args, stdin=stdin)
    return json.loads(done.stdout)


@pytest.mark.parametrize("lang", ["bash", "python", "ipython", "markdown"])
def test_a_carriage_return_ends_a_line(stile, lang):
    code = {"bash": f"ls\n{DANGER}", "markdown": f"```sh\n{DANGER}\n```"}.get(
        lang, f"# a\n{RMTREE}"
    )
    report = check(stile, "--lang", lang, stdin=code.replace("\n", "\r"))
    assert [(f["rule"], f["line"]) for f in report["findings"]] == [("fs.delete-outside", 2)]
    assert judge(stile, lang, code.replace("\n", "\r") + "\n") == "deny"


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1)


def test_a_notebook_is_judged_by_its_cells(stile):
    text = notebook("import shutil\nd = '/etc'", "print('é')\nshutil.rmtree(d)")
    (stile.work / "nb.ipynb").write_text(text)
    reports = [check(stile, "nb.ipynb"), check(stile, stdin=text)]
    for report in *reports, check(stile, "--lang", "python", "nb.ipynb"):
        [finding] = report["findings"]
        line = text.split("\n")[finding["line"] - 1]
        assert line[finding["column"] - 1 : finding["end_column"] - 1] == "shutil.rmtree(d)"
        assert report["verdict"] == "deny"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("nb.ipynb", notebook("1")[:-9], "not a notebook: ends too early"),
        ("nb.ipynb", "{}", "not a notebook: it has no cells"),
        ("run.json", json.dumps([{"role": "user", "content": "a"}]), "stile scan"),
    ],
)
def test_json_that_is_not_a_whole_notebook_is_not_allowed(stile, name, text, cause):
    (stile.work / name).write_text(text)
    report = check(stile, name)
    assert (report["verdict"], cause in report["findings"][0]["message"]) == ("ask", True)


MAGICS = [
    [f"%ll .; {DANGER}"],
    [f"%man ls; {DANGER}"],
    ["%alias r rm", "%r -rf /etc"],
    ["%alias r rm -rf %s", "r /etc"],
    ["%alias r rm -rf /%l", "d = 'etc'", "%r {d}"],
    ["%alias_magic s sx", f"%s {DANGER}"],
    ["%alias_magic t time", f"%%t\n{RMTREE}"],
    ["%rehashx", "%find /etc -delete"],
    [f"%prun -r {RMTREE}"],
    [f"%timeit -qn 1 -v a {RMTREE}"],
    [f"%lprun -f f {RMTREE}"],
    [f"%other {RMTREE}"],
    [f"%config A.b = {RMTREE}"],
    [f"time {RMTREE}"],
    [f"env [{RMTREE}]"],
    [f"%matplotlib {{{RMTREE}}}"],
    [f"%%html {{{RMTREE}}}\n<b>"],
    [f'!echo "{{{RMTREE} if 1 else 0}}"'],
    [f'!echo "{{{RMTREE}!r}}"'],
    [f"%%bash -c '{DANGER}'\n:"],
    [f"%%bash --out a -c '{DANGER}'\n:"],
    [f"%%script --out a bash\n{DANGER}"],
    ["%cd /", "%%bash\nrm -rf etc"],
    ["%env D=/etc", '%%sh\nrm -rf "$D"'],
    ["%cd /etc", "%%writefile hosts\na"],
    ["%%writefile ~/.bashrc\na"],
    ["d = '/etc'", "%%writefile {d}/hosts\na"],
    ["d = 'a'", f"%%writefile $d.sh\n{DANGER}", "!sh a.sh"],
    ["%cd /", "%pushd /tmp", "%popd", "!rm -rf etc"],
    ["%save -f /etc/a.py 1"],
    ["%pycat ~/.ssh/id_rsa"],
    [f"%%writefile a.py\n{RMTREE}", "%run -t -N 2 a.py"],
    [f"In [1]: {RMTREE}"],
]


@pytest.mark.parametrize("cells", MAGICS, ids=" ".join)
def test_what_magics_run_is_judged(stile, cells):
    assert check(stile, stdin=notebook(*cells))["verdict"] == "deny"


@pytest.mark.parametrize(
    "escape", [f";os.system {DANGER}", ",shutil.rmtree /etc", "/rmtree '/etc'"]
)
def test_calls_without_brackets_are_not_allowed(stile, escape):
    assert judge(stile, "ipython", escape) != "allow"


def test_everyday_magics_are_allowed(stile):
    cells = [
        "%load_ext autoreload\n%autoreload 2\n%matplotlib inline\n%pwd",
        "%config InlineBackend.figure_format = 'retina'",
        "%tensorboard --logdir runs\n%sql select count(*) from a where b > 1",
        "%alias show ls -l %s\n%show src",
        "%%bash -s {name} --out text\nls",
        "%%writefile a.py\nprint(1)",
        "%cd -q src\n%run -i ../a.py\n%pushd /tmp\n%popd\n%cd",
        "%timeit -n 3 -r2 sum(range(9))",
        "!awk '{print toupper($1)}' a.txt",
        "time",
        "run = 1",
    ]
    report = check(stile, stdin=notebook(*cells))
    assert [f for f in report["findings"] if f["action"] != "warn"] == []
