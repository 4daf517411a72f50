"""`stile run --project`, under the default policy, with real tools."""

import json
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from .support import PYTHON, attempts

LIBRARY = Path(PYTHON).resolve().name


def lay_out(box, files, folder="work"):
    for name, text in files.items():
        box.file(f"{folder}/{name}", textwrap.dedent(text), 0o755 if text[:2] == "#!" else 0o644)


def in_project(box, *command, options=(), **how):
    done = box("run", "--project", "--format=json", *options, "--", *command, **how)
    return json.loads(done.stdout)


def output(box, *command, **how):
    result = in_project(box, *command, **how)
    assert result["status"] == "ok", result
    return result["stdout"]


def shell(box, code, **how):
    return output(box, "bash", "-c", code, options=box.policy(), **how)


def path_with(*programs):
    folders = [str(Path(shutil.which(name)).resolve().parent) for name in programs]
    return {"PATH": ":".join([*folders, "/usr/bin", "/bin"])}


@pytest.fixture
def repository(box):
    box.file("home/.gitconfig", '[user]\n\tname = "A \\"B\\" C" ; me\n\temail = a@example.org\n')
    box.unprotected("git init -q && git commit -qm first --allow-empty")
    return box.work


def test_a_python_project_passes_with_its_venv(box, repository):
    venv = repository / ".venv"
    subprocess.run(
        [PYTHON, "-m", "venv", "--without-pip", "--system-site-packages", venv], check=True
    )
    lay_out(
        box,
        {
            f".venv/lib/{LIBRARY}/site-packages/dependency.py": "TWO = 2",
            f".venv/lib/{LIBRARY}/site-packages/editable.pth": f"{repository}/src",
            ".venv/bin/pytest": f"#!{venv}/bin/python\nimport pytest\nexit(pytest.main())",
            "src/calc.py": "from dependency import TWO\ndef double(x): return TWO * x",
            "tests/test_calc.py": f"""
                import calc, sys
                def test_double(tmp_path):
                    assert (calc.double(2), sys.prefix) == (4, "{venv}")
            """,
        },
    )
    assert "1 passed" in output(box, "pytest", "-q")
    assert "1 passed" in output(box, "pytest", "-q", cwd=repository / "tests")
    done = box("run", "--project", "--", "pytest", "-q", "-k", "not double")
    assert (done.returncode, done.stderr) == (5, "")
    record = box.records()[-1]
    assert (record["code"], record["cwd"]) == ("pytest -q -k 'not double'", str(repository))
    assert record["grants"]["project"] and record["limits"]["memory"] == 4 * 2**30


def test_a_node_project_builds_and_passes(box, repository):
    scripts = {"pretest": "bundle", "test": "node --test"}
    lay_out(
        box,
        {
            "package.json": json.dumps({"name": "calc", "version": "1.0.0", "scripts": scripts}),
            "node_modules/two/index.js": "module.exports = 2;",
            "node_modules/two/bundle.js": "#!/usr/bin/env node\n"
            "require('fs').cpSync('src', 'dist', {recursive: true});",
            "src/calc.js": "exports.double = (x) => require('two') * x;",
            "test/calc.test.js": """
                require("node:test")("double", () =>
                  require("node:assert").equal(require("../dist/calc.js").double(2), 4));
            """,
        },
    )
    (box.folder("work/node_modules/.bin") / "bundle").symlink_to("../two/bundle.js")
    assert "pass 1" in output(box, "npm", "test", env=path_with("node"))
    shutil.rmtree(repository / "dist")
    output(box, "bundle", env=path_with("node"))
    assert (repository / "dist/calc.js").exists()


def test_a_cmake_project_builds_and_passes(box, repository):
    lay_out(
        box,
        {
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.20)
                project(calc C)
                enable_testing()
                add_executable(calc calc.c)
                add_test(NAME calc COMMAND calc)
            """,
            "calc.c": "int main(void) { return 2 * 2 != 4; }",
        },
    )
    output(box, "cmake", "-S", ".", "-B", "build")
    output(box, "cmake", "--build", "build", "--parallel")
    assert "100% tests passed" in output(box, "ctest", "--test-dir", "build")
    # At its real path, what was built inside goes on working outside.
    assert "100% tests passed" in box.unprotected("ctest --test-dir build")


def test_a_project_has_none_of_the_home_and_no_network(box, repository, site):
    secret, beside = box.file("home/notes", "canary"), box.file("other/notes", "canary")
    probe = f"pwd; cat ~/notes {secret} {beside}; curl -s http://{site.address}/; :"
    assert box.unprotected(probe) == f"{repository}\n{'canary' * 3}hello\n"
    assert (
        shell(box, probe, env={"PATH": f"{box.home}:{box.scratch}:/usr/bin"}) == f"{repository}\n"
    )


def test_a_make_target_can_commit_but_leaves_no_hook(box, repository):
    """The gate cannot see what the compiled program does."""
    lay_out(
        box,
        {
            "Makefile": "all: tool\n\t./tool; git add tool.c && git commit -qm second\n",
            "tool.c": '#include <stdio.h>\nint main(void) { fopen(".git/hooks/a", "w"); }',
        },
    )
    result = in_project(box, "make")
    assert attempts(result) == [("write", f"{repository}/.git/hooks/a")], result
    assert box.unprotected("git log -1 --format='%s %an %ae'") == 'second A "B" C a@example.org\n'
    assert not (repository / ".git/hooks/a").exists()
    box.unprotected("./tool")
    assert (repository / ".git/hooks/a").exists()


def test_the_project_cannot_be_moved_out_from_under_its_guard(box, repository):
    top = Path(*repository.parts[:3])
    moved = Path("/tmp/moved", repository.relative_to(top))
    shell(box, f"mv -T {top} /tmp/moved; touch {moved}/stile.yaml ./stile.yaml; :", cwd=repository)
    assert not (repository / "stile.yaml").exists()


def test_a_linked_worktree_has_its_repository_and_no_other_checkout(box, repository):
    linked, private = box.scratch / "linked", box.file("work/private", "canary")
    box.unprotected(f"git worktree add -q {linked} -b feature")
    kept = [
        repository / ".git/config",
        repository / ".git/worktrees/linked/commondir",
        linked / ".git",
    ]
    before = [path.read_text() for path in kept]
    code = f"""
        touch new; git add new; git commit -qm second; cat {private}
        for path in {" ".join(map(str, kept))} {repository}/.git/hooks/a; do echo >>$path; done; :
    """
    assert shell(box, code, cwd=linked) == ""
    assert box.unprotected("git log -1 --format=%s feature") == "second\n"
    assert [path.read_text() for path in kept] == before
    assert not (repository / ".git/hooks/a").exists()


def test_nothing_in_a_project_chooses_what_else_is_shown(box):
    """An earlier run could have left any of these."""
    box.unprotected(f"git init -q {box.scratch}/other")
    other, tool = box.scratch / "other/.git", box.file("home/private/bin/tool", "#!/a\n", 0o755)
    lay_out(box, {".git": f"gitdir: {other}", ".venv/pyvenv.cfg": f"home = {tool.parent}"})
    (box.folder("work/.venv/bin") / "python3").symlink_to(tool)
    (box.work / ".venv/lib").symlink_to(tool.parent)
    (box.work / "bin").symlink_to(tool.parent)
    env = {"PATH": f"{box.work}/bin:{box.work}/.venv/bin:/usr/bin"}
    probe = f"cat {other}/HEAD {tool} {box.work}/.venv/lib/tool; :"
    assert box.unprotected(probe).count("\n") == 3
    assert shell(box, probe, env=env) == ""
    assert box.output(probe, "--write=.", env={**env, "VIRTUAL_ENV": f"{box.work}/.venv"}) == ""


def test_toolchains_on_the_path_are_shown_read_only(box):
    reading = '#!/bin/sh\ncat "$(dirname "$(realpath "$0")")/../lib/data"'
    files = {"sdk/bin/compiler": reading, "sdk/lib/data": "A", "sdk/credentials": "canary"}
    files |= {".local/share/apps/b/bin/linter": reading, ".local/share/apps/b/lib/data": "B"}
    files |= {".local/share/keyring": "canary", ".manager/versions/1/data": "C"}
    files[".manager/shims/shimmed"] = f"#!/bin/sh\ncat {box.home}/.manager/versions/1/data"
    lay_out(box, files, "home")
    (box.folder("home/.local/bin") / "linter").symlink_to("../share/apps/b/bin/linter")
    folders = [box.home / name for name in ("sdk/bin", ".local/bin", ".manager/shims", "missing")]
    env = {"PATH": ":".join(map(str, [*folders, "/usr/bin"]))}
    code = f"""
        compiler; linter; shimmed; cd {box.home}
        cat sdk/credentials .local/share/keyring; touch sdk/lib/data && echo written; :
    """
    assert box.unprotected(code, env=env) == "ABCcanarycanarywritten\n"
    assert shell(box, code, env=env) == "ABC"


def test_a_dry_run_of_a_project_keeps_nothing(box, repository):
    result = in_project(box, "touch", "new", options=["--dry-run"])
    assert result["changes"] == [{"change": "created", "path": "new"}]
    assert not (repository / "new").exists()


def test_a_command_is_judged_and_its_words_stay_words(box, repository):
    assert output(box, "printf", "%s|", "a b", "", "$HOME", "*", "it's") == "a b||$HOME|*|it's|"
    assert in_project(box, "git", "push", "--force")["status"] == "blocked"


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["--project", "make"], "goes after `--project --`"),
        (["make", "test"], "goes after `--project --`"),
        (["--project", "--write=../home", "--", "true"], "a home"),
        (["--project", "--write=..", "--", "true"], "cannot hold the home"),
        (["--project", "--input=/etc/passwd", "--", "true"], "fresh workspace"),
    ],
)
def test_misuse_runs_nothing(box, args, complaint):
    done = box("run", *args)
    assert done.returncode == 125 and complaint in done.stderr
