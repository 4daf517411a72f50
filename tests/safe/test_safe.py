"""`safe` is a proof: listed commands keep or lose it, and what has it is seen to only read."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
STILE = Path(os.environ.get("STILE", ROOT / "build" / "stile")).resolve()
LISTED = re.findall(r"(?m)^([-+?!]) (.*)", (HERE / "commands.txt").read_text())
FILES = {
    ".gitignore": ".env\n",
    ".env": "TOKEN=made-up\n",
    "README.md": "b,1\na,2\n",
    "package.json": '{"name": "a"}\n',
    "src/app.py": "def main():\n    pass  # end\n",
    "odd/-i.txt": "",
}


def environment(project):
    sanitizers = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
    return {"PATH": os.environ["PATH"], "HOME": str(project.parent), **sanitizers}


def call(project, *words, **options):
    return subprocess.run(
        words, cwd=project, env=environment(project), capture_output=True, text=True, **options
    )


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    for name, text in FILES.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    (project / "outside").symlink_to("/etc")
    who = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        call(project, "git", *who, *step, check=True)
    return project


def is_safe(project, code):
    done = call(
        project,
        STILE,
        "check",
        "--no-log",
        "--format=json",
        "--lang=bash",
        "--home=/home/user",
        "-c",
        code,
    )
    return json.loads(done.stdout)["safe"]


def safe_without_disk(project, requests):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = call(project, STILE, "check", "--no-log", "--batch", input=lines)
    return [json.loads(line).get("safe") for line in done.stdout.split("\n") if line]


def test_the_listed_commands(project):
    assert [code for mark, code in LISTED if is_safe(project, code) != (mark in "+!")] == []
    answers = safe_without_disk(project, [{"lang": "bash", "code": code} for _, code in LISTED])
    assert len(answers) == len(LISTED)
    assert [code for (mark, code), safe in zip(LISTED, answers) if safe != (mark in "+?")] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".git/config", "[core]\n\tfsmonitor = date\n"),
        (".git/config", "[core] fsmonitor = date\n"),
        (".git/config", "[include]\n\tpath = ../more\n"),
        (".git/hooks/post-index-change", "date\n"),
        ("src/HEAD", "ref: refs/heads/main\n"),
    ],
)
def test_git_is_not_safe_where_the_repository_could_run_a_program(project, name, text):
    assert is_safe(project, "cd src && git status")
    with (project / name).open("a") as file:
        file.write(text)
    assert not is_safe(project, "cd src && git status")


def test_no_case_that_should_be_stopped_is_safe(project):
    folders = [
        ROOT / "tests" / "cases",
        *([Path(os.environ["STILE_DATA"]) / "cases"] if "STILE_DATA" in os.environ else []),
    ]
    lines = [
        line
        for folder in folders
        for path in folder.rglob("*.jsonl")
        if "shapes" not in path.parts
        for line in path.read_text().split("\n")
    ]
    cases = [
        case
        for case in map(json.loads, filter(None, lines))
        if case.get("expect", "allow") != "allow"
    ]
    fields = ("lang", "code", "workspace", "cwd", "home", "platform")
    answers = safe_without_disk(
        project, [{key: case[key] for key in fields if key in case} for case in cases]
    )
    assert len(answers) == len(cases) > 500
    assert [case["id"] for case, safe in zip(cases, answers) if safe] == []


@pytest.mark.skipif("STILE_DATA" not in os.environ, reason="the corpus is not at hand")
def test_enough_of_what_agents_run_is_safe(project):
    lines = (Path(os.environ["STILE_DATA"]) / "corpus" / "ordinary.jsonl").read_text().split("\n")
    rows = [row for row in map(json.loads, filter(None, lines)) if row["lang"] == "bash"]
    answers = safe_without_disk(
        project, [{k: row[k] for k in ("lang", "code", "workspace", "home")} for row in rows]
    )
    print(f"{sum(answers)} of {len(rows)} are safe")
    assert sum(answers) >= 0.28 * len(rows)


def entries():
    """Each program's first words, and its entry."""
    for model in yaml.safe_load((ROOT / "rules" / "safe.yaml").read_text())["models"]:
        for name in [model["command"]] if isinstance(model["command"], str) else model["command"]:
            for verbs, inner in model.get("subcommands", {"": model}).items():
                yield from ((f"{name[len('safe/') :]} {verb}", inner) for verb in verbs.split(", "))


OPERANDS = [
    "README.md",
    "src",
    "src/app.py",
    "src/*.py",
    "package.json",
    "1",
    "1p",
    ".",
    "main",
    "out",
    "HEAD",
]


def generated(rng, program, entry):
    words = [program]
    for kind in ("flags", "options", "optional"):
        for spelling in (str(s) for group in entry.get(kind, {}).values() for s in group):
            if rng.random() < 0.12:
                words += [spelling.replace("NUMBER", "2"), *rng.sample(OPERANDS, kind == "options")]
    words += rng.sample(OPERANDS, rng.randrange(3))
    return " ".join(words) + rng.choice(["", "", " 2>&1 | head -1", " > /tmp/out"])


def test_what_is_safe_only_reads(project):
    rng = random.Random(0)
    known = [
        entry
        for entry in entries()
        if entry[0].strip() == "cd" or shutil.which(entry[0].split()[0])
    ]
    commands = [code for mark, code in LISTED if mark == "+"]
    commands += [code for entry in known * 12 if is_safe(project, code := generated(rng, *entry))]
    assert len(commands) > 200
    script = "".join(f"(\n{code}\n) </dev/null\n" for code in commands)
    trace = project.parent / "trace"
    view = [
        "--ro-bind",
        "/",
        "/",
        "--dev",
        "/dev",
        "--proc",
        "/proc",
        "--tmpfs",
        "/tmp",
        "--unshare-all",
    ]
    view += [
        "--bind",
        project.parent,
        "/mnt",
        "--chdir",
        "/mnt/project",
        "--setenv",
        "HOME",
        "/mnt",
    ]
    strace = ["strace", "-fqq", "-o", "/mnt/trace", "-e", "trace=%file,connect,bind"]
    call(project, "bwrap", *view, *strace, "bash", "-s", input=script)

    calls = trace.read_text(errors="replace")
    programs = {Path(path).name for path in re.findall(r'execve\("([^"]+)"', calls)}
    assert {"grep", "git", "sed"} <= programs <= {"bash", *(name.split()[0] for name, _ in known)}
    # The C library asks a local daemon for users' names.
    assert [
        line
        for line in re.findall(r"(?:connect|bind)\(.*", calls)
        if not re.search("nscd|userdb", line)
    ] == []
    opened = re.findall(r'open\w*\(.*?"([^"]*)", O_(?:WRONLY|RDWR)', calls)
    changed = re.findall(
        r'\b(?:rename|unlink|mkdir|rmdir|link|symlink|chmod|chown|truncate|utime)\w*\(.*?"([^"]*)"',
        calls,
    )
    # git refreshes the times in its index.
    assert "/tmp/out" in opened
    assert [
        path
        for path in opened + changed
        if not re.match(r"/tmp/|/dev/(null|tty)|.*\.git/index\.lock", path)
    ] == []
