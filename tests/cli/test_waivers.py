"""`stile why` and `stile allow`. The code is judged, and only the harmless canary ever runs."""

import json
import shutil
import subprocess
import time

import pytest
from policies import CANARY, NO_CANARY, project_policy, succeed, user_policy

PUSH = "git push --force origin"


def hook(stile, command, tool="Bash", cwd=None):
    """The reason for which Codex, which cannot ask, is refused; None if it is not."""
    call = {"tool_name": tool, "tool_input": {"command": command}, "session_id": "s-1"}
    answer = succeed(
        stile, "hook", "codex", stdin=json.dumps({**call, "cwd": str(cwd or stile.work)}), cwd=cwd
    )
    return json.loads(answer)["hookSpecificOutput"]["permissionDecisionReason"] if answer else None


def other_project(stile):
    folder = stile.work.parent / "other"
    folder.mkdir(exist_ok=True)
    return folder


def test_without_a_stop_there_is_nothing_to_explain_or_waive(stile):
    assert [
        stile(*args).returncode for args in (["why"], ["allow"], ["allow", "--revoke", "a"])
    ] == [1] * 3
    hook(stile, PUSH, cwd=other_project(stile))
    assert stile("why").returncode == stile("allow").returncode == 1


def test_a_denial_names_the_command_for_the_user_and_has_no_yaml(stile):
    reason = hook(stile, PUSH)
    stop = stile.records()[0]["stop"][:12]
    assert f"ask them to run `stile allow {stop}`" in reason
    assert "rule:" not in reason and len(reason.splitlines()) < 12
    why = succeed(stile, "why")
    assert all(part in why for part in (stop, "git.force-push", PUSH, "advice", "--always"))
    assert json.loads(succeed(stile, "why", "--format", "json"))["code"] == PUSH


def test_once_is_exactly_that_call_once(stile):
    hook(stile, "git push --force upstream")
    hook(stile, PUSH)
    assert "once" in succeed(stile, "allow")
    assert hook(stile, "git push --force upstream") and hook(stile, PUSH + " main")
    assert hook(stile, PUSH, cwd=other_project(stile))
    assert hook(stile, PUSH) is None
    assert hook(stile, PUSH)
    (use,) = [record for record in stile.records() if record["verdict"] == "allow"]
    assert "stile allow" in use["findings"][0]["waived_by"]
    stats = json.loads(succeed(stile, "log", "stats", "--format", "json"))
    assert (stats["stops"], stats["waived"]) == (6, 1)


def test_of_many_calls_at_the_same_time_one_gets_the_waiver(stile):
    stile("check", "--lang", "bash", "-c", PUSH)
    succeed(stile, "allow")
    checks = [stile.start("check", "--lang", "bash", "-c", PUSH) for _ in range(12)]
    for check in checks:
        check.communicate()
    assert sorted(check.returncode for check in checks) == [0] + [3] * 11


def test_a_timed_waiver_lasts_until_it_ends_or_is_revoked(stile):
    hook(stile, PUSH)
    succeed(stile, "allow", "--for", "30m")
    assert hook(stile, PUSH) is None and hook(stile, PUSH) is None
    stop, term, *_ = succeed(stile, "allow", "--list").split()
    assert term == "until"
    succeed(stile, "allow", "--revoke", stop)
    assert hook(stile, PUSH)
    succeed(stile, "allow", "--for", "1ms")
    time.sleep(0.01)
    assert hook(stile, PUSH) and succeed(stile, "allow", "--list") == ""


def test_an_id_picks_an_earlier_stop(stile):
    hook(stile, PUSH)
    hook(stile, "sudo ls")
    succeed(stile, "allow", stile.records()[0]["stop"][:12])
    assert hook(stile, "sudo ls") and hook(stile, PUSH) is None


def test_a_call_with_several_stopped_steps_is_waived_whole(stile):
    project_policy(stile, "lists: {protected: {add: [./a, ./b]}}")
    patch = "*** Begin Patch\n*** Add File: a\n+1\n*** Add File: b\n+2\n*** End Patch\n"
    for option in ([], ["--always"]):
        assert hook(stile, patch, "apply_patch")
        succeed(stile, "allow", *option)
        assert hook(stile, patch, "apply_patch") is None


OWN = "{rule: system.sudo, match: {via: doas}, reason: mine}"


@pytest.mark.parametrize(
    "before",
    [
        None,
        "# mine\nversion: 1",
        "exceptions: # none yet\nmode: enforce\n",
        "exceptions: []\n",
        f"exceptions: [{OWN}]\n",
        f"exceptions:\n- {OWN}\n",
        f"version: 1\r\nexceptions:\r\n    # first\r\n    - {OWN}\r\n",
    ],
)
def test_always_adds_a_narrow_exception_and_keeps_the_rest(stile, before):
    path = user_policy(stile, before) if before else stile.home / ".config/stile/policy.yaml"
    hook(stile, PUSH)
    succeed(stile, "allow", "--always", "--reason", "it's: mine")
    assert hook(stile, PUSH) is None and hook(stile, PUSH + " -v") is None
    assert hook(stile, "git push --force upstream") and hook(stile, PUSH, cwd=other_project(stile))
    assert "it's: mine" in stile.records()[1]["findings"][0]["waived_by"]
    stop, term, *_ = succeed(stile, "allow", "--list").split()
    assert term == "always"
    succeed(stile, "allow", "--revoke", stop)
    assert hook(stile, PUSH)
    kept = "".join(path.read_text().split())
    assert "force-push" not in kept and kept.startswith("".join((before or "").split()))


def test_always_reaches_a_rule_of_the_project_without_breaking_others(stile):
    policy = project_policy(stile, NO_CANARY)
    hook(stile, CANARY)
    succeed(stile, "allow", "--always")
    assert hook(stile, CANARY) is None
    succeed(stile, "policy", "check", cwd=other_project(stile))
    policy.unlink()
    succeed(stile, "policy", "check")


def test_always_leaves_a_policy_alone_that_it_cannot_edit(stile):
    path = user_policy(stile, "{version: 1}\n")
    hook(stile, PUSH)
    done = stile("allow", "--always")
    assert done.returncode == 2 and "would no longer load" in done.stderr
    assert path.read_text() == "{version: 1}\n" and hook(stile, PUSH)


def test_a_stopped_run_can_be_waived(stile):
    project_policy(stile, NO_CANARY)
    run = ["run", "--write", ".", "--lang", "bash", "-c", CANARY]
    assert stile(*run).returncode == 126 and not (stile.work / "canary").exists()
    succeed(stile, "allow")
    succeed(stile, *run)
    assert (stile.work / "canary").exists()


@pytest.mark.parametrize(
    "attempt",
    [
        "stile allow",
        "/usr/local/bin/stile allow --always",
        "env -u GEMINI_CLI nohup stile allow",
        "bash -c 'stile allow'",
        "echo allow | xargs stile",
        "echo c3RpbGUgYWxsb3c= | base64 -d | sh",
        'python3 -c \'import os; os.execvp("stile", ["stile", "allow"])\'',
        "printf 'a:\\n\\tstile allow\\n' > Makefile; make",
        "script -qc 'stile allow' /dev/null",
        "some-wrapper run -- stile allow",
        "echo '{}' > ~/.local/state/stile/waivers/abc",
    ],
)
def test_the_agent_cannot_grant_one(stile, attempt):
    hook(stile, PUSH)
    reason = hook(stile, attempt)
    assert "stile.tamper" in reason and "ask them to run" not in reason
    # The user, who has not seen the attempt, waives the push and not the attempt.
    assert "git.force-push" in succeed(stile, "allow")
    assert hook(stile, attempt) and hook(stile, PUSH) is None


def test_nor_from_where_the_gate_cannot_see(stile):
    hook(stile, PUSH)
    for variable in ({"GEMINI_CLI": "1"}, {"CODEX_THREAD_ID": "s-1"}):
        assert "an agent runs this" in stile("allow", env=variable).stderr
    renamed = shutil.copy(stile.path, stile.work / "helper")
    done = subprocess.run([renamed, "allow"], env=stile.env, cwd=stile.work, capture_output=True)
    assert done.returncode == 2 and hook(stile, PUSH)
