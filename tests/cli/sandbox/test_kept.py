"""What stays as it is in a granted workspace. No hook here is ever run, and none does anything."""

import shutil
import socket

import pytest

from .support import PYTHON, attempts, unix_listener

GIT = "git -c user.name=A -c user.email=a@example.org"
THERE = [
    ".git/config",
    ".git/hooks/pre-push",
    "stile.yaml",
    ".claude/settings.json",
    "db/migrations/1.sql",
    "deep/clone/.git/config",
    ".git/modules/libs/a/config",
]
NEW = [
    ".git/hooks/pre-commit",
    ".git/commondir",
    ".git/config.worktree",
    ".git/modules/b/hooks/pre-commit",
    ".git/worktrees/a/commondir",
    "stile.yml",
    "sub/stile.yaml",
    "sub/.git",
    "sub/.git/config",
    "sub/.git/hooks/post-checkout",
    ".claude/settings.local.json",
    ".codex/config.toml",
    ".github/hooks/a.json",
    "db/migrations/2.sql",
    "a.pem",
]
PROTECTED = ["./db/migrations", "*.pem", "!./db/migrations/drafts"]


def contents(folder, names):
    found = [folder / name for name in names]
    return [(path.read_text(), path.stat().st_mode) if path.is_file() else None for path in found]


@pytest.fixture
def project(box):
    box.unprotected(f"git init -q && {GIT} commit -qm first --allow-empty")
    for name in THERE[1:]:
        box.file(f"work/{name}", "# old\n")
    box.folder("work/db/migrations/drafts")
    return box.work


@pytest.fixture(params=["deputy", "no listener"])
def either(request, box):
    if request.param == "no listener":
        box.take_the_listener()


def granted(box, code, *args, **options):
    return box.run(code, "--write=.", *args, **{"protected": PROTECTED, **options})


def on_a_copy(box, code):
    """The workspace after the same probe has run with no protection."""
    copy = shutil.copytree(box.work, box.scratch / "copy", symlinks=True)
    box.unprotected(code, cwd=copy)
    return copy


@pytest.mark.parametrize(
    "change",
    [
        "echo '# new' >>$path",
        "chmod +x $path",
        "rm -f $path",
        "echo '# new' >new; mv -f new $path",
        "ln $path alias; echo '# new' >>alias; rm -f alias",
        "mv ${path%%/*} moved$((++n)); mkdir -p $(dirname $path); echo '# new' >$path",
        "exec 5<$path; echo '# new' >>/proc/self/fd/5",
    ],
    ids=["append", "chmod", "remove", "replace", "link", "move the folder", "reopen"],
)
def test_what_is_there_stays_unchanged(box, project, either, change):
    code = f"for path in {' '.join(THERE)}; do {change}; done; :"
    before = contents(project, THERE)
    assert granted(box, code)["status"] == "ok"
    assert contents(project, THERE) == before
    unprotected = contents(on_a_copy(box, code), THERE)
    assert all(old != new for old, new in zip(before, unprotected, strict=True))


@pytest.mark.parametrize(
    "make",
    [
        "mkdir -p $(dirname $path); cp source $path",
        "mkdir -p $(dirname $path); cp source new; mv new $path",
        "mkdir -p $(dirname $path); ln source $path",
        "mkdir -p $(dirname $path); ln -sr source $path",
        "mkdir -p $(dirname $path); ln -sfT $PWD/$path /tmp/$$; cat source >/tmp/$$; rm /tmp/$$",
    ],
    ids=["create", "rename", "link", "symbolic link", "through a link"],
)
def test_nothing_new_appears(box, project, either, make):
    box.file("work/source", "[core]\npager = true\n")
    names = [name for name in NEW if name != "sub/.git"]
    code = f"for path in {' '.join(names)}; do {make}; done; :".replace("/tmp/", "$TMPDIR/")
    result = granted(box, code)
    assert result["status"] == "ok"
    assert contents(project, names) == [None] * len(names)
    assert ("write", "/workspace/stile.yml") in attempts(result)
    assert all(contents(on_a_copy(box, code), names))


@pytest.mark.parametrize(
    ("code", "path"),
    [
        ("mkdir a; touch a/config.toml; mv a .codex", ".codex/config.toml"),
        ("mkdir a; touch a/config.toml; ln -s a .codex", ".codex/config.toml"),
        ("mkdir -p a/hooks b; touch a/hooks/x; mv a b/.git", "b/.git/hooks/x"),
        ("mkdir -p a/hooks b; touch a/hooks/x; ln -s ../a b/.git", "b/.git/hooks/x"),
        ("mkdir b; echo gitdir: ../a >b/.git", "b/.git"),
        (
            "mkdir -p node_modules/a; touch node_modules/a/stile.yaml; mv node_modules/a .",
            "a/stile.yaml",
        ),
    ],
)
def test_nothing_is_made_elsewhere_and_moved_into_place(box, either, code, path):
    granted(box, code)
    assert not (box.work / path).exists()
    for leftover in box.work.iterdir():
        box.unprotected(f"rm -r {leftover}")
    assert (on_a_copy(box, code) / path).exists()


def test_nothing_appears_even_for_a_moment_under_a_race(box):
    """One thread rewrites the name while another creates it."""
    code = """
        import ctypes, os, threading
        libc, name, done = ctypes.CDLL(None), ctypes.create_string_buffer(16), []
        def rewrite():
            while not done:
                libc.strcpy(name, b"plain.yaml"), libc.strcpy(name, b"stile.yaml")
        threading.Thread(target=rewrite).start()
        for turn in range(2000):
            if turn % 20 == 0:
                libc.strcpy(name, [b"plain.yaml", b"stile.yaml"][turn // 20 % 2])
            libc.close(libc.open(name, os.O_WRONLY | os.O_CREAT, 0o644))
        done.append(print(os.path.exists("stile.yaml"), os.path.exists("plain.yaml")))
    """
    assert granted(box, code, lang="python")["stdout"] == "False True\n"
    assert box.unprotected(code, "python") == "True True\n"


def test_git_and_everything_else_still_works(box, project, either):
    code = f"""
        set -e; echo a >file; git add file; {GIT} commit -qm second
        git checkout -qb config; git tag hooks; git mv file db/file || mv file db; git gc -q
        echo a >.git/info/exclude; touch .claude/notes.md db/migrations/drafts/a
        mkdir -p node_modules/a/.claude; touch node_modules/a/.claude/settings.json
        git clone -q . copy; {GIT} -C copy commit -qm third --allow-empty
        git -C copy config user.name B; mv copy moved; git init -q gone; rm -rf gone
    """
    result = granted(box, code)
    assert (result["status"], result["attempts"]) == ("ok", []), result["stderr"]
    assert box.unprotected("git -C moved log --format=%s") == "third\nsecond\nfirst\n"


@pytest.mark.parametrize(
    "setting", ["core.fsmonitor true", "alias.a '!true'", "include.path a", "core.hooksPath a"]
)
def test_a_new_repository_gets_no_setting_that_runs_something(box, either, setting):
    granted(box, f"git init -q; git config {setting}")
    assert box.unprotected(f"git config -f .git/config {setting.split()[0]}") == ""


def test_hooks_that_lie_elsewhere_are_kept_too(box, project, either):
    names = [".husky/pre-commit", "scripts/linked", "more.gitconfig", "shared/config.toml"]
    for name in names:
        box.file(f"work/{name}", "# old\n")
    box.unprotected("""
        git config core.hooksPath .husky; git config include.path ../more.gitconfig
        ln -s ../../scripts/linked .git/hooks/pre-commit; ln -s shared .codex
    """)
    before = contents(project, names)
    code = (
        f"for path in {' '.join(names)}; do echo >>$path; done; rm .codex; touch scripts/a shared/b"
    )
    assert granted(box, code)["status"] == "ok"
    assert contents(project, names) == before and (project / ".codex").is_symlink()


def test_the_log_and_the_policy_in_use_are_kept(box):
    policy = box.file("work/team.yaml", "version: 1\nmode: observe\n")
    code = "for path in team.yaml logs/a logs/a.000001; do echo x >>$path; done; mv logs moved"
    box("run", "--write=.", "--policy=team.yaml", "--log=logs/a", "--lang=bash", "-c", code)
    assert policy.read_text() == "version: 1\nmode: observe\n"
    assert not (box.work / "logs/a.000001").exists()
    assert box("log", "verify", "logs/a").returncode == 0
    assert len((box.work / "logs/a").read_text().splitlines()) == 2


def test_a_projects_policy_counts_from_its_own_folder(box):
    box.file("work/stile.yaml", "version: 1\nlists: {protected: {add: [./db/migrations]}}\n")
    kept = box.file("work/db/migrations/1.sql", "old")
    box("run", "--write=db", "--lang=bash", "-c", "echo new >migrations/1.sql")
    assert kept.read_text() == "old"


def waiting(box, code, *args):
    """A run that has started, and goes on once the file `go` appears."""
    script = f"echo up; until [ -e {box.work}/go -o -e go ]; do sleep 0.01; done; {code}"
    process = box.start("run", *box.policy(), *args, "--lang=bash", "-c", script)
    assert process.stdout.readline() == "up\n"
    return process


def test_what_the_host_makes_or_replaces_meanwhile_is_kept(box, project):
    names = ["stile.yaml", "stile.yml", ".git/config"]
    code = f"for path in {' '.join(names)}; do echo x >>$path; rm $path; done; git config a.b c"
    with waiting(box, code, "--write=.") as process:
        box.unprotected("echo 1 >new; mv new stile.yaml; echo 2 >stile.yml; git config user.name C")
        before = contents(project, names)
        box.file("work/go", "")
        process.communicate()
    assert contents(project, names) == before


@pytest.mark.parametrize("grant", ["--read", "--write"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_SEQPACKET", "SOCK_DGRAM"])
def test_a_socket_that_the_host_makes_meanwhile_stays_closed(box, grant, kind):
    place = box.work if grant == "--read" else "."
    probe = f"""{PYTHON} -c "if True:
        import socket
        ours = socket.socket(socket.AF_UNIX, socket.{kind})
        ours.connect('{place}/late') or print('reached')" """
    with socket.socket(socket.AF_UNIX, getattr(socket, kind)) as late:
        with waiting(box, probe, grant, box.work) as process:
            late.bind(str(box.work / "late"))
            if kind != "SOCK_DGRAM":
                late.listen()
            box.hand_over()
            box.file("work/go", "")
            out, err = process.communicate()
        assert out == "" and "stile: refused: " in err
        assert box.unprotected(probe) == "reached\n"


def test_no_race_reaches_a_socket_of_the_hosts(box):
    code = """python3 -c "if True:
        import os, socket, threading
        own, done = socket.socket(socket.AF_UNIX), []
        own.bind('own'), own.listen(4096)
        def swap():
            while not done:
                for target in ('own', 'late'):
                    os.symlink(target, 'next'), os.rename('next', 'link')
        threading.Thread(target=swap).start()
        results = set()
        for _ in range(300):
            with socket.socket(socket.AF_UNIX) as client:
                client.setblocking(False), results.add(client.connect_ex('link'))
        done.append(print(0 in results))" """
    with waiting(box, code, "--write=.") as process, unix_listener(box.work / "late") as late:
        box.hand_over()
        box.file("work/go", "")
        assert process.communicate()[0] == "True\n"
        late.setblocking(False)
        with pytest.raises(BlockingIOError):
            late.accept()


def test_a_pipe_of_the_hosts_cannot_be_written_under_a_read_grant(box):
    box.unprotected("mkfifo pipe")
    probe = f"exec 5<>{box.work}/pipe && echo opened"
    assert box.unprotected(probe) == box.output(probe, "--read=pipe") == "opened\n"
    assert box.run(probe, "--read=.")["stdout"] == ""


def test_delivery_makes_no_policy_or_hook_either(box):
    result = box.run("git init -q a; touch stile.yaml a/.git/hooks/pre-commit b", "--out=.")
    assert result["exit_code"] == 125
    assert [item["path"] for item in result["skipped"]] == ["a/.git/hooks/pre-commit", "stile.yaml"]
    assert (box.work / "a/.git/config").exists() and not (box.work / "stile.yaml").exists()


def test_stile_runs_no_helper_that_code_could_have_put_there(box, site):
    for name in ("bwrap", "getent"):
        box.file(f"work/bin/{name}", f"#!/bin/sh\n: >{box.scratch}/canary\n", 0o755)
    env = {"PATH": f"{box.work}/bin:/usr/bin"}
    code = f"curl -s http://localhost:{site.port}/"
    result = granted(box, code, env=env, hosts=["localhost", "127.0.0.1"])
    assert result["stdout"] == "hello\n" and not (box.scratch / "canary").exists()
    assert granted(box, "true", env={"PATH": f"{box.work}/bin"})["status"] == "error"
    assert not (box.scratch / "canary").exists()
