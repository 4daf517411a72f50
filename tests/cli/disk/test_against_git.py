"""What stile takes for unsaved, against what git itself says, in random small repositories."""

import os
import random
import shlex

import pytest

from .projects import Project, findings

FOLDERS = ["", "", "src/", "src/deep/", "src-old/", "docs/", "a b/", "é/", "gen/", "src/gen/"]
NAMES = ["a.py", "b.py", "c.txt", "d.dat", ".hidden", "keep.dat", "src.py", "x y.md", "#n", "gen.c"]
RULES = [
    *(
        "*.dat",
        "!keep.dat",
        "gen/",
        "/gen",
        "/a.py",
        "src/*.txt",
        "**/deep",
        "docs/**",
        "!docs/b.py",
    ),
    *(
        "[bc].*",
        "?.py",
        "src/**/c.txt",
        "\\#n",
        "#n",
        "x\\ y.md",
        "c.txt  ",
        "*",
        "!*/",
        "!*.py",
        ".*",
    ),
]
FORMS = {
    "plain": [],
    "version 4": [["update-index", "--index-version", "4"]],
    "split": [["config", "splitIndex.maxPercentChange", "100"], ["update-index", "--split-index"]],
    "packed": [["gc", "--aggressive"]],
    "line endings": [["config", "core.autocrlf", "true"], ["checkout-index", "-f", "-a", "-u"]],
    "sparse": [["sparse-checkout", "set", "--cone", "--sparse-index", "src"]],
    "sha256": [],
    "linked": [],
    "shared": [],
}


def text(rng):
    return "".join(f"line {rng.randrange(3)}\n" for _ in range(rng.choice([1, 1, 40])))


def some_files(rng, count, folders=FOLDERS):
    return {rng.choice(folders) + rng.choice(NAMES): text(rng) for _ in range(count)}


def build(stile, rng, form):
    project = Project(stile.work / "first", stile.home)
    project.start(some_files(rng, 14), *(["--object-format=sha256"] * (form == "sha256")))
    for _ in range(3):
        project.commit(some_files(rng, 3))
    if form in ("linked", "shared"):
        project.git(*(["worktree", "add"] if form == "linked" else ["clone", "-s", "."]), "../next")
        project = Project(stile.work / "next", stile.home)
    if form == "line endings":
        for name in project.git("ls-files", "-z").split("\0")[:-1]:
            (project.root / name).unlink()
    for command in FORMS[form]:
        project.git(*command)
    return project


def change(project, rng, form):
    folders = ["", "src/", "src/deep/", "src/gen/"] if form == "sparse" else FOLDERS
    for place in (".gitignore", "src/.gitignore", "~/.config/git/ignore"):
        ending = rng.choice(["\n", "\r\n"])
        project.write({place: "".join(r + ending for r in rng.sample(RULES, rng.randrange(4)))})
    for _ in range(14):
        ((name, contents),) = some_files(rng, 1, folders).items()
        path = project.root / name
        action = rng.choice(["write", "write", "stage", "promise", "forget", "touch", "mode"])
        if action in ("write", "stage", "promise"):
            crlf = form == "line endings"
            project.write({name: contents.replace("\n", "\r\n") if crlf else contents})
        if action in ("stage", "promise"):
            project.git("add", "-f", *(["-N"] * (action == "promise")), "--", name)
        elif action == "forget":
            project.git("rm", "-f", "--cached", "--ignore-unmatch", "--", name)
        elif action == "touch" and path.exists():
            os.utime(path, (1e9, 1e9))
        elif action == "mode" and path.exists():
            path.chmod(0o755)


def stopped(stile, project, command, names):
    code = "".join(f"{command} -- {shlex.quote(name)}\n" for name in names)
    return {names[finding["line"] - 1] for finding in findings(stile, project, code)}


@pytest.mark.parametrize("seed", range(int(os.environ.get("STILE_ROUNDS", "3"))))
@pytest.mark.parametrize("form", FORMS)
def test_unsaved_agrees_with_git_status(stile, form, seed):
    rng = random.Random(f"{form} {seed}")
    project = build(stile, rng, form)
    change(project, rng, form)
    everything = (path.relative_to(project.root) for path in project.root.rglob("*"))
    names = sorted(
        str(p) for p in everything if ".git" not in p.parts and (project.root / p).is_file()
    )
    commands = ("git restore", "git restore --staged --worktree", "git clean -f")
    ours = [stopped(stile, project, command, names) for command in commands]

    lines = project.git("status", "--porcelain", "-z", "-uall", "--no-renames").split("\0")[:-1]
    edited = {line[3:] for line in lines if line[1] in "MTA"}
    staged = {line[3:] for line in lines if line[0] in "MTA"}
    untracked = {line[3:] for line in lines if line.startswith("??")}
    assert ours == [edited, edited | staged, untracked]


@pytest.mark.parametrize("seed", range(4))
def test_lost_commits_agree_with_git(stile, seed):
    rng = random.Random(seed)
    project = Project(stile.work, stile.home).start(["a"])
    branches = ["main"]
    for step in range(14):
        project.git("checkout", rng.choice(branches))
        action = rng.choice(["branch", "branch", "merge", "tag", "commit"])
        if action == "branch":
            branches.append(f"topic/{step}")
            project.git("checkout", "-b", branches[-1])
        elif action == "merge":
            project.git("merge", "--no-edit", rng.choice(branches))
        elif action == "tag":
            project.git("tag", "-a", "-m", "A tag", f"v{step}")
        project.commit([f"file{step}"])
        if step == 8:
            project.git("gc")
    project.git("checkout", "main")
    for branch in branches[1:]:
        others = [f"--exclude={branch}", "--branches", "--tags"]
        count = int(project.git("rev-list", "--count", branch, "--not", *others))
        said = [
            f["message"].split()[1] for f in findings(stile, project, f"git branch -D {branch}")
        ]
        assert said == [str(count)] * (count > 0)
