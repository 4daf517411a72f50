"""Rolling a policy out: the machine's layer, trials, and a log of everything."""

import json
import subprocess

import pytest
from policies import CANARY, NO_CANARY, judge, project_policy, succeed, user_policy, verdict, write

PUSH = "git push --force"
WAIVE_PUSH = "exceptions: [{rule: git.force-push, match: {via: git}, reason: mine}]"


@pytest.fixture
def machine(stile, tmp_path):
    """Gives the machine a policy, in a view of its own; returns a way to run stile there."""

    def with_policy(text):
        etc = write(tmp_path / "etc" / "stile" / "policy.yaml", text).parents[1]
        view = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", etc, "/etc", stile.path]
        options = {"env": stile.env, "cwd": stile.work, "capture_output": True, "text": True}
        return lambda *args: subprocess.run([*view, *args], **options)

    return with_policy


def check(run, code, *args):
    return run("check", "--lang", "bash", "-c", code, *args)


@pytest.mark.parametrize(
    "loosening",
    ["mode: observe", "actions: {git.force-push: off}", "trial: [git.force-push]", WAIVE_PUSH],
)
def test_no_later_layer_loosens_the_machines_policy(stile, machine, loosening):
    path = user_policy(stile, loosening)
    assert stile("check", "--lang", "bash", "-c", PUSH).returncode == 0
    run = machine("actions: {git.force-push: deny}")
    for choice in ([], ["--policy", path], ["--policy", "sandboxed"]):
        assert check(run, PUSH, *choice).returncode == 1
    assert "/etc/stile/policy.yaml may only be tightened" in check(run, PUSH).stderr
    assert run("allow").returncode == 1


def test_a_later_layer_cannot_choose_a_weaker_preset_but_can_tighten(stile, machine):
    run = machine("version: 1")
    user_policy(stile, "extends: sandboxed\n" + NO_CANARY)
    assert check(run, '"$UNKNOWN" a').returncode == 3
    assert check(run, CANARY).returncode == 1
    assert check(run, "curl https://example.com", "--policy", "strict").returncode == 1
    assert "machine   /etc/stile/policy.yaml" in run("policy", "show").stdout


def test_the_machine_says_what_users_may_waive(stile, machine):
    run = machine("waivable: ['git.*']")
    assert check(run, PUSH).returncode == check(run, "sudo ls").returncode == 3
    assert "git.force-push" in run("allow", "--always").stdout
    assert (check(run, PUSH).returncode, check(run, "sudo ls").returncode) == (0, 3)


def test_a_broken_machine_policy_stops_everything(machine):
    done = check(machine("actoins: {}"), "ls", "--policy", "default")
    assert done.returncode == 2 and "/etc/stile/policy.yaml:1:1" in done.stderr


def test_a_rule_on_trial_is_logged_while_the_rest_enforce(stile):
    project_policy(stile, NO_CANARY + "trial: [test.canary, git.force-push]")
    report = judge(stile, CANARY)
    assert report["verdict"] == "allow"
    assert [(f["rule"], f["trial"]) for f in report["findings"]] == [("test.canary", "deny")]
    assert [record["code"] for record in stile.records()] == [CANARY]
    assert json.loads(succeed(stile, "log", "stats", "--format", "json"))["trials"] == 1
    # An untrusted project may try its own rule, but not suspend one of ours.
    assert verdict(stile, f"{CANARY}; {PUSH}") == "ask"


def test_an_untrusted_project_is_told_that_stile_still_enforces(stile):
    project_policy(stile, "mode: observe")
    done = stile("check", "--lang", "bash", "-c", PUSH)
    assert done.returncode == 3 and "still enforcing" in done.stderr


def test_allowed_calls_are_logged_on_request(stile):
    call = json.dumps({"tool_name": "Bash", "tool_input": {"command": "pwd"}})
    succeed(stile, "hook", "claude", stdin=call)
    assert stile.records() == []
    project_policy(stile, "log: {allowed: true}")
    succeed(stile, "hook", "claude", stdin=call)
    succeed(stile, "check", "--lang", "bash", "-c", "ls")
    assert [(r["code"], r["verdict"]) for r in stile.records()] == [
        ("pwd", "allow"),
        ("ls", "allow"),
    ]
