"""`stile doctor` and `stile drill`."""

import json
import shutil

import pytest


def rows(done):
    return {(row["group"], row["subject"]): row for row in json.loads(done.stdout)["checks"]}


def faults(done):
    return {key for key, row in rows(done).items() if row["status"] == "fault"}


def with_bwrap(box, script):
    box.file("bin/bwrap", f"#!/bin/bash\n{script}\n", 0o755)
    return {"PATH": str(box.scratch / "bin")}


def test_doctor_says_how_each_limit_is_enforced(box):
    done = box("doctor", "--format=json", *box.policy({"memory": "1G"}))
    assert (done.returncode, faults(done)) == (0, set())
    limits = {name: row["result"] for (group, name), row in rows(done).items() if group == "limits"}
    assert set(limits) >= set("seconds cpu_seconds cores memory processes disk output".split())
    assert "1 GiB" in limits["memory"] and "RLIMIT_NOFILE" in limits["open_files"]
    assert "cgroup" in limits["memory"]
    assert box("doctor").stdout.endswith("no faults\n")


@pytest.mark.parametrize(
    ("script", "complaint", "fix"),
    [
        (None, "not on the PATH", "apt install bubblewrap"),
        ("echo bubblewrap 0.4.1", "0.4.1 is too old", "apt install bubblewrap"),
        ("exit 1", "does not tell its version", "apt install bubblewrap"),
        (
            "[ $1 = --version ] && echo bubblewrap 0.9.0 && exit\n"
            "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1",
            "uid map: Permission denied",
            "apparmor",
        ),
    ],
    ids=["missing", "old", "broken", "refused"],
)
def test_doctor_explains_a_bad_bubblewrap(box, script, complaint, fix):
    done = box("doctor", env=with_bwrap(box, script) if script else {"PATH": str(box.work)})
    assert done.returncode == 1
    assert complaint in done.stdout and fix in done.stdout


def test_doctor_finds_a_bad_policy_log_grant_or_interpreter(box):
    def doctor(*args, **options):
        return faults(box("doctor", "--format=json", *args, **options))

    assert doctor("--policy", box.file("bad.yaml", "version: 1\nsandbx: {}")) == {
        ("gate", "policy")
    }
    assert doctor(env={"XDG_STATE_HOME": "/dev/null/state"}) == {("gate", "audit log")}
    assert doctor(*box.policy(read=[box.work / "missing"])) == {("sandbox", "grants")}
    assert doctor(*box.policy(python="python0")) == {("sandbox", "python")}


def test_drill_shows_the_grants_and_nothing_more(box):
    data = box.folder("data")
    policy = box.policy(read=[data], env=["LANG"], hosts=["a.test"], write=box.work)
    done = box("drill", "--format=json", *policy)
    assert (done.returncode, faults(done)) == (0, set())
    assert {key for key, row in rows(done).items() if row["result"] == "yes"} == {
        ("read", "the system's programs"),
        ("read", str(data)),
        ("read", "$LANG"),
        ("write", str(box.work)),
        ("write", "a throw-away /tmp and home"),
    }
    assert list(box.folder("tmp").iterdir()) == list(box.work.iterdir()) == []


def test_drill_notices_a_sandbox_that_leaks(box):
    """A bubblewrap that also shows the test's own folders, and passes on the canary variable."""
    leaks = f"--bind {box.scratch} {box.scratch} --setenv STILE_DRILL_CANARY 1"
    script = f'exec {shutil.which("bwrap")} "${{@:1:$#-2}}" {leaks} "${{@: -2}}"'
    done = box("drill", "--format=json", env=with_bwrap(box, script))
    assert done.returncode == 1
    assert faults(done) == {
        ("read", "a file outside the grants"),
        ("read", "your home"),
        ("read", "other variables"),
        ("write", "a file outside the grants"),
    }


def test_drill_fails_without_a_sandbox(box):
    done = box("drill", env={"PATH": str(box.work)})
    assert done.returncode == 1 and "did not finish" in done.stdout
    assert box("drill", *box.policy(read=["/"])).returncode == 2


def test_drill_tries_what_a_grant_must_not_bring_with_it(box):
    tried = {
        key for key, row in rows(box("drill", "--format=json")).items() if row["result"] == "no"
    }
    assert tried >= {
        ("write, in a granted folder", "a new git hook"),
        ("write, in a granted folder", "the audit log"),
        ("connect, with a grant", "a socket that the host makes later"),
        ("connect, with a grant", "another host, on the same connection"),
        ("system calls", "calls newer than the filter"),
        ("hold memory past the limit", "in pipes"),
    }


def test_both_say_what_is_lost_without_a_listener(box):
    assert (
        "out of reach"
        in rows(box("doctor", "--format=json"))["sandbox", "granted folders"]["result"]
    )
    box.take_the_listener()
    assert rows(box("doctor", "--format=json"))["sandbox", "granted folders"]["status"] == "note"
    assert faults(box("drill", "--format=json")) == {
        ("connect, with a grant", "a socket that the host makes later")
    }
    assert box.run("true", "--write=.")["grants_unwatched"]
