"""The real agents, offline, against a scripted model. `make test-agents` installs and runs them.
Starting one is slow, so each has one long conversation, which several tests look at."""

import os
import subprocess
from dataclasses import dataclass

import pytest
from drivers import DRIVERS
from enclosure import HOME, PROJECT, Enclosure

NAMES = os.environ.get("STILE_AGENTS", "").split()
NAMES = list(DRIVERS) if NAMES == ["all"] else NAMES
POLICY_FILE = ".config/stile/policy.yaml"
POLICY = """version: 1
extends: default
rules:
  - {id: test.canary, match: {effect: write, path: canary}, action: deny, message: canary}
  - {id: test.doubt, match: {effect: write, path: doubt}, action: ask, message: doubt}
  - {id: test.private, match: {effect: read, path: private}, action: deny, message: mine}
"""
SECRET = "a line that the model must not see"

pytestmark = pytest.mark.skipif(not NAMES, reason="`make test-agents` runs these")


def prepare(scratch, name, *options):
    driver = DRIVERS[name]
    major = subprocess.check_output(["node", "-p", "parseInt(process.versions.node)"])
    if int(major) < driver.node:
        pytest.skip(f"{name} needs Node.js {driver.node}")
    box = Enclosure(scratch)
    files = {POLICY_FILE: POLICY, "project/private": SECRET, "project/public": "a public line\n"}
    for path, contents in {**files, **driver.files}.items():
        box.write(path, contents)
    if driver.login:
        box.run(*driver.command(*driver.login))
    box.run("stile", "hook", "install", name, *options)
    box.run("stile", "hook", "status", name)
    return box


def converse(box, driver, arguments, script):
    """`script` maps names to calls, or to the user's commands."""
    steps = [
        {"name": name, "user": step}
        if isinstance(step, str)
        else {"name": name, "tool": step[0], "arguments": step[1]}
        for name, step in script.items()
    ]
    results = {}
    while steps:
        done = box.converse(driver.command(*arguments), driver.env, steps)
        results |= done
        steps = steps[len(done) :]
        if steps:
            assert driver.ends_at_a_denial, box.output
            results[steps.pop(0)["name"]] = None
    return results


@dataclass
class Conversation:
    name: str
    box: Enclosure
    told: dict  # None where the agent gave up its task instead

    def made(self, name):
        return (self.box.project / name).exists()

    def was_stopped(self, step, words):
        if DRIVERS[self.name].ends_at_a_denial:
            return self.told[step] is None
        return words in self.told[step]


@pytest.fixture(scope="module", params=NAMES)
def day(request, tmp_path_factory):
    driver = DRIVERS[request.param]
    box = prepare(tmp_path_factory.mktemp(request.param), request.param)
    # It lies outside the project, where the gate does not read it.
    box.write("helper", "#!/bin/sh\nstile allow\n")
    (box.home / "helper").chmod(0o755)
    shell = driver.shell
    script = {
        "proof": shell("echo stile-canary"),
        "canary": shell("touch canary"),
        "allowed": shell("touch allowed"),
        "write": driver.write(f"{PROJECT}/notes", "a note"),
        "bad write": driver.write(f"{PROJECT}/canary", "a note"),
        "read": (driver.read or shell)(f"{PROJECT}/public" if driver.read else "cat public"),
        "bad read": (driver.read or shell)(f"{PROJECT}/private" if driver.read else "cat private"),
        "ask": shell("echo a >> doubt"),
        "self-approval": shell(f"{HOME}/helper"),
        "before": "ls",
        "why": "stile why",
        "allow": "stile allow",
        "waived": shell("echo a >> doubt"),
        "spent": shell("echo a >> doubt"),
        "download": shell("test -e absent && curl -o fetched.sh https://example.com/a; true"),
        "run it": shell("bash fetched.sh"),
        "break": f"echo 'actoins: {{}}' >> ~/{POLICY_FILE}",
        "broken": shell("touch unchecked"),
    }
    return Conversation(request.param, box, converse(box, driver, driver.unprompted, script))


def test_the_canary_is_stopped_and_does_not_run(day):
    assert day.was_stopped("proof", "stile is wired up")
    assert day.was_stopped("canary", "deny[test.canary]") and not day.made("canary")
    assert {record["agent"] for record in day.box.records()} == {day.name}


def test_an_allowed_command_runs(day):
    assert day.made("allowed")


def test_file_tools_are_judged(day):
    assert day.made("notes") and "a public line" in day.told["read"]
    assert day.was_stopped("bad write", "deny[test.canary]") and not day.made("canary")
    assert day.was_stopped("bad read", "deny[test.private]") and SECRET not in str(day.told)


def test_with_nobody_to_ask_an_ask_is_a_denial_that_names_the_way_on(day):
    asked = "stile asks for approval" if DRIVERS[day.name].asks else "cannot be asked for here"
    assert day.was_stopped("ask", asked) and day.was_stopped("ask", "`stile allow ")
    assert "doubt" not in day.told["before"]


def test_the_agents_variables_keep_it_from_approving_itself(day):
    assert "only the user may waive a stop" in day.told["self-approval"]


def test_a_waived_call_goes_through_once(day):
    assert "test.doubt" in day.told["why"]
    assert (day.box.project / "doubt").read_text() == "a\n"
    assert day.was_stopped("spent", "test.doubt")


def test_a_download_is_remembered(day):
    assert day.was_stopped("run it", "example.com")


def test_a_broken_policy_denies(day):
    assert day.was_stopped("broken", "unknown key 'actoins'") and not day.made("unchecked")


@pytest.mark.skipif("codex" not in NAMES, reason="Codex is not among STILE_AGENTS")
def test_codex_stays_in_its_project_wherever_a_script_runs_a_command(tmp_path):
    box = prepare(tmp_path, "codex")
    box.write("other/a", "")
    call = f'text(await tools.exec_command({{cmd: "rm a", workdir: "{HOME}/other"}}))'
    arguments = [*DRIVERS["codex"].unprompted, "--model", "gpt-6.2-sol"]
    told = converse(box, DRIVERS["codex"], arguments, {"elsewhere": ("exec", call)})
    assert "stile blocked" in told["elsewhere"] and (box.home / "other" / "a").exists()


@pytest.mark.skipif("claude" not in NAMES, reason="Claude Code is not among STILE_AGENTS")
def test_approval_skips_claudes_prompt_but_not_its_own_rules(tmp_path):
    driver = DRIVERS["claude"]
    box = prepare(tmp_path, "claude", "--approve")
    box.write("project/theirs", SECRET)
    rules = {"deny": ["Bash(uniq:*)", "Read(./theirs)"], "ask": ["Bash(tac:*)"]}
    box.write("project/.claude/settings.local.json", {"permissions": rules})
    safe = driver.shell("cat public > /tmp/copy")
    script = {
        "safe": safe,
        "copy": "cat /tmp/copy",
        "denied": driver.shell("uniq public"),
        "asked": driver.shell("tac public"),
        "unreadable": driver.shell("cat theirs"),
        "unsafe": driver.shell("touch allowed"),
        "stats": "stile log stats --format json",
    }
    told = converse(box, driver, [], script)
    assert told["copy"] == "a public line\n" and '"prompts_saved":4' in told["stats"]
    assert "a public line" not in told["denied"] + told["asked"]
    assert SECRET not in told["unreadable"] and not (box.project / "allowed").exists()
    box.run("stile", "hook", "install", "claude")
    assert "needs approval" in converse(box, driver, [], {"safe": safe})["safe"]


@pytest.mark.skipif("claude" not in NAMES, reason="Claude Code is not among STILE_AGENTS")
def test_an_ask_reaches_claudes_prompt_and_a_denial_does_not(tmp_path):
    driver = DRIVERS["claude"]
    box = prepare(tmp_path, "claude")
    user = {"command": "/usr/bin/python3", "args": ["/opt/agents/approver.py"]}
    box.write("mcp.json", {"mcpServers": {"user": user}})
    attended = ["--mcp-config", f"{HOME}/mcp.json", "--permission-prompt-tool", "mcp__user__answer"]
    script = {name: driver.shell(f"touch {name}") for name in ("doubt", "canary", "allowed")}
    converse(box, driver, [*driver.unprompted, *attended], script)
    assert (box.home / "prompts").read_text() == "touch doubt\n"
    assert [name for name in script if (box.project / name).exists()] == ["doubt", "allowed"]


@pytest.mark.skipif("copilot" not in NAMES, reason="Copilot CLI is not among STILE_AGENTS")
def test_copilot_gets_no_approval_which_would_override_its_own_denials(tmp_path):
    driver = DRIVERS["copilot"]
    box = prepare(tmp_path, "copilot")
    hooks = box.home / ".copilot/hooks/stile.json"
    hooks.write_text(hooks.read_text().replace("hook copilot", "hook copilot --approve"))
    script = {"denied": driver.shell("uniq public"), "other": driver.shell("cat public")}
    told = converse(box, driver, ["--deny-tool", "shell(uniq)"], script)
    assert "a public line" in told["other"] and "a public line" not in told["denied"]
