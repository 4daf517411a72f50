"""Granted folders and variables, artifacts and dry runs."""

import hashlib
import json
import stat

import pytest


def paths(items):
    return [item["path"] for item in items]


def tree(folder):
    return {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*") if p.is_file()}


def test_a_read_grant_shows_one_folder_and_only_for_its_run(box):
    shown, beside = box.file("data/a", "A"), box.file("data-private/b", "B")
    (shown.parent / "link").symlink_to(beside)
    probe = f"cat {shown} {beside} {shown.parent}/link; echo changed >{shown}"
    for result in (box.run(probe, "--read", "../data"), box.run(probe, read=[shown.parent])):
        assert result["stdout"] == "A"
        assert "Read-only file system" in result["stderr"]
    assert box.run(probe)["stdout"] == ""
    assert shown.read_text() == "A"
    assert [record["grants"]["read"] for record in box.records()] == [[str(shown.parent)]] * 2 + [
        []
    ]


def test_a_variable_is_passed_as_it_is_and_logged_by_name(box):
    value = "it's $(echo a) `b` \\\nnext"
    env = {"GIVEN": value, "OTHER": "no"}
    assert (
        box.output('printf %s "$GIVEN$OTHER$UNSET"', "--env=GIVEN", "--env=UNSET", env=env) == value
    )
    box.output("true", "--env=GIVEN", env={"GIVEN": "plum-pudding"})
    assert box.records()[-1]["grants"]["env"] == ["GIVEN"]
    assert "plum-pudding" not in box.log.read_text()


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("--read=missing", "No such file"),
        ("--read=/proc", "narrower"),
        ("--read=/", "narrower"),
        ("--write=/", "not a workspace"),
        ("--write=/etc", "not a workspace"),
        ("--write=../home", "not a workspace"),
        ("--write=../policy.yaml", "Not a directory"),
        ("--env=TOKEN=hunter2", "'TOKEN': give only a variable's name"),
        ("--allow-host=http://a.test/", "write HOST or HOST:PORT"),
        ("--out=../policy.yaml/x", "cannot deliver files"),
        ("--timeout=0", "above zero"),
        ("--memory=lots", "above zero"),
    ],
)
def test_a_bad_option_is_an_error_and_nothing_runs(box, option, complaint):
    result = box.run("echo ran", option)
    assert (result["status"], result["exit_code"], result["stdout"]) == ("error", 125, "")
    assert complaint in result["error"]


def test_a_granted_workspace_lasts_from_run_to_run(box):
    box.file("work/old", "old")
    assert paths(box.run("echo 1 >count", "--write", ".")["files"]) == ["count"]
    assert box.output("pwd; cat count old", write=box.work) == "/workspace\n1\nold"
    assert box.records()[-1]["grants"]["write"] == str(box.work)


def test_files_are_delivered_with_sizes_and_hashes(box):
    result = box.run(
        "mkdir -p a/b; printf one >a/b/c; printf '' >$'odd\\nname'; exit 3", "--out=o/p"
    )
    assert (result["status"], result["exit_code"]) == ("failed", 3)
    assert tree(box.work / "o/p") == {"a/b/c": "one", "odd\nname": ""}
    first = {"path": "a/b/c", "size": 3, "sha256": hashlib.sha256(b"one").hexdigest()}
    assert result["files"][0] == {**first, "saved_as": "a/b/c"}
    assert box.records()[-1]["files"] == result["files"]


def test_links_special_files_and_set_id_bits_stay_behind(box):
    secret = box.file("private/secret", "canary")
    code = f"ln -s {secret} link; ln -s {secret.parent} dir; mkfifo pipe; : >tool; chmod 6755 tool"
    result = box.run(code, "--out=out")
    assert paths(result["files"]) == ["tool"]
    reasons = {item["path"]: item["reason"] for item in result["skipped"]}
    assert reasons == {"dir": "a link", "link": "a link", "pipe": "a special file"}
    assert [path.name for path in (box.work / "out").iterdir()] == ["tool"]

    box.output(": >tool; chmod 6755 tool", "--write", box.folder("granted"))
    for tool in (box.work / "out/tool", box.scratch / "granted/tool"):
        mode = tool.stat().st_mode
        assert mode & stat.S_IXUSR and not mode & (stat.S_ISUID | stat.S_ISGID)


def test_delivery_never_overwrites(box):
    box.file("work/out/plot.png", "mine")
    for _ in range(2):
        done = box("run", "--out=out", "--lang=bash", "-c", "printf new >plot.png")
        assert "as plot.1.png, since that name was taken" in done.stderr
    assert tree(box.work / "out") == {"plot.png": "mine", "plot.1.png": "new"}


def test_delivery_follows_no_link_in_the_target(box):
    victim = box.file("private/file", "mine")
    (box.folder("work/out") / "a").symlink_to(victim)
    (box.work / "out/dir").symlink_to(victim.parent)
    result = box.run("echo new >a; mkdir dir; echo new >dir/b", "--out=out")
    assert result["files"][0]["saved_as"] == "a.1"
    assert "cannot deliver 'dir/b'" in result["error"]
    assert tree(victim.parent) == {"file": "mine"}


def test_artifacts_are_capped(box):
    code = "printf %600s | tee a >b; touch c d"
    result = box.run(code, "--out=out", limits={"artifacts": 2, "artifact_bytes": "1K"})
    assert paths(result["files"]) == sorted(tree(box.work / "out")) == ["a", "c"]
    assert [item["reason"] for item in result["skipped"]] == [
        "over the `artifact_bytes` limit",
        "over the `artifacts` limit",
    ]
    assert (result["exit_code"], result["limit"]) == (137, "artifact_bytes")
    assert "2 files were not delivered" in result["hint"]
    many = box.run("touch {1..150}", limits={"artifacts": 1})
    assert many["status"] == "ok"  # nobody asked for them
    assert len(many["files"]) + len(many["skipped"]) + many["files_omitted"] == 150
    deep = box.run(f"mkdir -p {'d/' * 70}; touch {'d/' * 70}f")
    assert "too deep" in deep["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("touch {1..1001}", 137),
        ("touch {1..1001}; exit 3", 3),
        (f"mkdir -p {'d/' * 70}; touch {'d/' * 70}f", 125),
    ],
    ids=["too many", "failed too", "too deep"],
)
def test_a_run_that_loses_files_does_not_succeed(box, code, status):
    done = box("run", "--out=out", "--lang=bash", "-c", code)
    assert done.returncode == status
    assert "not delivered" in done.stderr or "cannot deliver" in done.stderr


def test_a_dry_run_lists_changes_and_keeps_none(box):
    for name in ("keep", "edit", "gone", "old/inner", "again/inner"):
        box.file(f"work/{name}", name)
    before = tree(box.work)
    code = "cat keep; echo >>edit; rm -r gone old again; mkdir again new; touch new/file"
    result = box.run(code, "--write=.", "--dry-run")
    assert (result["status"], result["stdout"]) == ("ok", "keep")
    assert {change["path"]: change["change"] for change in result["changes"]} == {
        "again/inner": "deleted",
        "edit": "changed",
        "gone": "deleted",
        "new/": "created",
        "new/file": "created",
        "old/": "deleted",
        "old/inner": "deleted",
    }
    text = box("run", "--write=.", "--dry-run", "--lang=bash", "-c", code).stderr
    assert "would delete gone\n" in text and "would create new/file\n" in text
    assert tree(box.work) == before
    assert json.dumps(box.records()[0]["changes"]) == json.dumps(result["changes"])
