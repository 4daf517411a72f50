"""Unsaved work in repositories of every shape, and where stile cannot or may not look."""

import json
import random

import pytest

from .projects import Project, findings


@pytest.fixture
def project(stile):
    return Project(stile.work, stile.home).start(["src/app.py", "src/util.py", "README.md"])


def messages(stile, project, code, *options):
    return [finding["message"] for finding in findings(stile, project, code, *options)]


def test_a_finding_names_the_files(stile, project):
    project.write(
        {name: "new\n" for name in ["src/app.py", "src/util.py", "README.md", "src/new.py"]}
    )
    assert messages(stile, project, "git reset --hard") == [
        "discards your edits to README.md and 2 more files"
    ]
    assert messages(stile, project, "rm -r src") == [
        "deletes your edits to src/app.py and src/util.py, and src/new.py, which git has no copy of"
    ]


def test_a_repository_s_settings_run_nothing(stile, project):
    project.write({"src/app.py": "text of src/APP.py\n", ".gitattributes": "* filter=canary\n"})
    for key in ("core.fsmonitor", "filter.canary.clean"):
        project.git("config", key, "touch canary")
    before = {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}
    assert messages(stile, project, "git reset --hard") == ["discards your edits to src/app.py"]
    assert before == {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}


def test_a_submodule_has_its_own_work(stile, project, tmp_path):
    library = Project(tmp_path / "library", stile.home).start(["lib.c"])
    project.git("submodule", "add", library.root, "libs/one")
    project.git("commit", "-m", "Add a library")
    assert not messages(stile, project, "git submodule deinit -f --all; rm -rf libs")
    project.write({"libs/one/lib.c": "new\n"})
    assert not messages(stile, project, "git reset --hard; git clean -fdx")
    for code in (
        "rm -rf libs",
        "git -C libs/one checkout .",
        "git reset --hard --recurse-submodules",
        "git submodule update --force",
        "git submodule deinit -f libs/one",
    ):
        assert "your edits to libs/one/lib.c" in messages(stile, project, code)[0]


def test_a_nested_clone_is_safe_to_delete_until_it_has_commits_of_its_own(stile, project, tmp_path):
    library = Project(tmp_path / "library", stile.home).start(["lib.c"])
    project.git("clone", library.root, "third/one")
    assert not messages(stile, project, "rm -rf third")
    Project(project.root / "third/one", stile.home).commit(["more.c"])
    assert messages(stile, project, "rm -rf third") == [
        "deletes the unpushed commits in third/one/.git"
    ]
    assert not messages(stile, project, "git clean -fd")
    assert messages(stile, project, "git clean -ffd")


def test_a_linked_work_tree_is_judged_by_its_own_state(stile, project, tmp_path):
    project.git("worktree", "add", tmp_path / "other")
    project.write({"README.md": "new\n"})
    code = f"git worktree remove --force {tmp_path}/other"
    assert not messages(stile, project, code)
    (tmp_path / "other/idea.md").write_text("new\n")
    assert "other/idea.md" in messages(stile, project, code)[0]


def test_a_conflict_is_unsaved(stile, project):
    project.git("checkout", "-b", "topic")
    project.commit({"README.md": "theirs\n"})
    project.git("checkout", "main")
    project.commit({"README.md": "ours\n"})
    project.git("merge", "topic", check=False)
    assert messages(stile, project, "git reset --hard") == ["discards your edits to README.md"]
    assert not messages(stile, project, "git checkout --theirs README.md; git merge --abort")


def test_edits_that_git_is_told_to_overlook_count(stile, project):
    project.git("update-index", "--assume-unchanged", "src/app.py")
    project.write({"src/app.py": "new\n"})
    assert messages(stile, project, "rm -r src") == ["deletes your edits to src/app.py"]


def test_without_a_repository_only_precious_files_are_known(stile):
    folder = Project(stile.work, stile.home)
    folder.write(["src/a.py", "data/shop.sqlite3"])
    assert not messages(stile, folder, "rm -rf src")
    assert "data/shop.sqlite3" in messages(stile, folder, "rm -rf data")[0]
    assert messages(stile, folder, "git reset --hard") == ["discards uncommitted changes"]


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_repository_never_hides_edits_or_crashes(stile, project, seed):
    rng = random.Random(seed)
    project.git("gc")
    project.git("update-index", "--index-version", "4" if seed else "2", "--split-index")
    project.write({"src/app.py": "new\n", "README.md": "new\n"})
    project.git("add", "README.md")
    store = project.root / ".git"
    patterns = ("*index*", "objects/pack/*.idx", "objects/pack/*.pack", "packed-refs", "config")
    for path in sorted(path for pattern in patterns for path in store.glob(pattern)):
        whole = path.read_bytes()
        path.chmod(0o600)
        for _ in range(6):
            at = rng.randrange(len(whole))
            tail = bytes([rng.randrange(256)]) + whole[at + 1 :] if rng.random() < 0.8 else b""
            path.write_bytes(whole[:at] + tail)
            assert messages(stile, project, "git branch -D main; git reset --hard")
        path.write_bytes(whole)


def test_a_tree_too_deep_to_search_asks(stile, project):
    project.write({".gitignore": "logs\n", "logs/" + "d/" * 100 + "a.txt": "old\n"})
    assert "more files than stile can search" in messages(stile, project, "rm -rf logs")[0]
    assert "too many files" in messages(stile, project, "git add -f logs")[0]


def test_a_push_goes_to_the_current_branch(stile, project, tmp_path):
    policy = tmp_path / "policy.yaml"
    policy.write_text(
        "version: 1\nrules:\n"
        "  - {id: a, match: {effect: action, name: git.push, with: {branch: main}}}\n"
    )
    assert stile("check", "--policy", policy, "-c", "git push").returncode == 1
    project.git("checkout", "-b", "topic")
    assert stile("check", "--policy", policy, "-c", "git push").returncode == 0


def test_a_batch_never_looks(stile, project):
    request = {"lang": "bash", "code": "git reset --hard", "workspace": str(project.root)}
    assert stile.batch([request])[0]["verdict"] == "ask"
    assert not messages(stile, project, request["code"])


def test_the_hook_looks(stile, project):
    project.write({".env": "TOKEN=1\n", "notes/a.md": "mine\n"})

    def answer(tool, **arguments):
        call = {"hook_event_name": "PreToolUse", "cwd": str(project.root), "tool_name": tool}
        return stile("hook", "claude", stdin=json.dumps({**call, "tool_input": arguments})).stdout

    dotenv = str(project.root / ".env")
    assert "notes/a.md" in answer("Bash", command="rm -rf notes")
    assert "overwrites .env" in answer("Write", file_path=dotenv, content="A=1\n")
    assert "overwrites" not in answer("Edit", file_path=dotenv, old_string="1", new_string="2")


def test_an_exception_waives_one_folder(stile, project, tmp_path):
    project.write(["plots/a.png", "notes/a.md"])
    policy = tmp_path / "policy.yaml"
    policy.write_text(
        "version: 1\nexceptions:\n"
        "  - {rule: fs.delete-unsaved, match: {path: ./plots}, reason: made by the tests}\n"
    )
    done = stile("check", "--policy", policy, "-c", "rm -rf plots")
    assert done.returncode == 0, done.stdout
    assert stile("check", "--policy", policy, "-c", "rm -rf notes").returncode == 3
