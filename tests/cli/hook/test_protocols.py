"""Each agent's hook protocol. The calls are judged, never made."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from policies import CANARY, NO_CANARY, ROOT, project_policy, succeed, user_policy, write

AGENTS = ["claude", "codex", "gemini", "cursor", "copilot", "opencode", "qwen", "droid"]
SHELLS = {
    "gemini": "run_shell_command",
    "copilot": "bash",
    "opencode": "bash",
    "qwen": "run_shell_command",
    "droid": "Execute",
}
NESTED = ["claude", "codex", "qwen", "droid"]
PLACE = ["--home", "/home/user"]
RESET = "git reset --hard"


def tool_call(agent, name, arguments, cwd="/workspace"):
    if agent == "copilot":
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        return {"sessionId": "s1", "cwd": cwd, "toolName": name, "toolArgs": text}
    call = {"tool_name": name, "tool_input": arguments}
    if agent == "cursor":
        return cursor_call("preToolUse", cwd, **call)
    events = {"gemini": "BeforeTool", **dict.fromkeys(NESTED, "PreToolUse")}
    event = {"hook_event_name": events[agent]} if agent in events else {}
    return {**event, "session_id": "s1", "cwd": cwd, **call}


def cursor_call(event, root="/workspace", **fields):
    return {"hook_event_name": event, "conversation_id": "s1", "workspace_roots": [root], **fields}


def shell_call(agent, command, cwd="/workspace"):
    if agent == "cursor":
        return cursor_call("beforeShellExecution", cwd, command=command, cwd="")
    return tool_call(agent, SHELLS.get(agent, "Bash"), {"command": command}, cwd)


def answer(stile, agent, call, **options):
    """The decision and its reason, read as strictly as any of the agents does."""
    place = [*PLACE, "--workspace=/workspace"] if agent == "codex" else PLACE
    output = succeed(stile, "hook", agent, *place, stdin=json.dumps(call), **options)
    if output == ('{"permission":"allow"}\n' if agent == "cursor" else ""):
        return "allow", ""
    fields = json.loads(output)
    keys = ["permissionDecision", "permissionDecisionReason"]
    if agent in NESTED:
        assert list(fields) == ["hookSpecificOutput"]
        fields = fields["hookSpecificOutput"]
        assert fields.pop("hookEventName") == "PreToolUse"
    elif agent == "cursor":
        assert fields.pop("user_message") == fields["agent_message"]
        keys = ["permission", "agent_message"]
    elif agent != "copilot":
        keys = ["decision", "reason"]
    assert list(fields) == keys and fields[keys[0]] != "allow"
    return fields[keys[0]], fields[keys[1]]


def decision(stile, agent, call, **options):
    return answer(stile, agent, call, **options)[0]


def assert_denied_by_status(status, stdout, stderr, cause):
    assert (status, stdout) == (2, "")
    assert stderr.startswith("stile: error: ") and cause in stderr


@pytest.mark.parametrize("agent", AGENTS)
def test_allow_and_deny(stile, agent):
    user_policy(stile, NO_CANARY)
    assert decision(stile, agent, shell_call(agent, "pip install rich && ls")) == "allow"
    verdict, reason = answer(stile, agent, shell_call(agent, CANARY))
    assert verdict == "deny"
    assert "deny[test.canary]" in reason and reason.endswith("nothing was run")
    [record] = stile.records()
    assert [record[key] for key in ("source", "agent", "task")] == ["hook", agent, "s1"]


@pytest.mark.parametrize("agent", AGENTS)
def test_ask_becomes_a_denial_with_a_way_on_where_the_agent_cannot_ask(stile, agent):
    verdict, reason = answer(stile, agent, shell_call(agent, RESET))
    assert verdict == ("ask" if agent in ("claude", "cursor", "copilot", "qwen") else "deny")
    assert "git.discard" in reason and "{rule:" not in reason
    assert "`stile allow " in reason


def test_an_event_that_ignores_ask_gets_a_denial(stile):
    call = tool_call("cursor", "Write", {"file_path": ".git/hooks/pre-push", "content": ""})
    assert decision(stile, "cursor", call) == "deny"
    assert decision(stile, "claude", call) == "deny"  # Cursor runs Claude Code's hooks too


def patch(header):
    return f"*** Begin Patch\n*** {header}\n+a\n*** End Patch\n"


# PATH is replaced by a file in the workspace, and then by a private key.
FILE_TOOLS = [
    ("claude", "Read", {"file_path": "PATH"}),
    ("claude", "Write", {"file_path": "PATH", "content": "a"}),
    ("claude", "Edit", {"file_path": "PATH", "old_string": "a", "new_string": "b"}),
    ("claude", "NotebookEdit", {"notebook_path": "PATH", "new_source": "a"}),
    ("claude", "Grep", {"pattern": "a", "path": "PATH"}),
    ("claude", "Monitor", {"command": "tail -f PATH"}),
    ("claude", "mcp__files__read_file", {"path": "PATH"}),
    ("claude", "Edit", patch("Add File: PATH")),  # as Copilot calls Claude Code's hooks
    ("codex", "apply_patch", {"command": patch("Add File: PATH")}),
    ("codex", "apply_patch", {"command": patch("Update File: a\n*** Move to: PATH")}),
    ("gemini", "read_file", {"file_path": "PATH"}),
    ("gemini", "read_many_files", {"include": ["a", "PATH"]}),
    ("gemini", "write_file", {"file_path": "PATH", "content": "a"}),
    ("gemini", "replace", {"file_path": "PATH", "old_string": "a", "new_string": "b"}),
    ("cursor", "Write", {"file_path": "PATH", "content": "a"}),
    ("cursor", "Delete", {"file_path": "PATH"}),
    ("cursor", "ApplyPatch", patch("Add File: PATH")),
    ("copilot", "view", {"path": "PATH"}),
    ("copilot", "rg", {"pattern": "a", "paths": ["PATH"]}),
    ("copilot", "create", {"path": "PATH", "file_text": "a"}),
    ("copilot", "edit", {"path": "PATH", "old_str": "a", "new_str": "b"}),
    ("copilot", "apply_patch", patch("Update File: PATH")),
    ("codex", "view_image", {"path": "PATH"}),
    ("qwen", "notebook_edit", {"notebook_path": "PATH", "new_source": "a"}),
    ("droid", "Create", {"file_path": "PATH", "content": "a"}),
    ("droid", "Edit", {"file_path": "PATH", "old_str": "a", "new_str": "b"}),
    ("claude", "multi_replace_string_in_file", {"replacements": [{"filePath": "PATH"}]}),  # VS Code
    ("opencode", "read", {"filePath": "PATH"}),
    ("opencode", "write", {"filePath": "PATH", "content": "a"}),
    ("opencode", "edit", {"filePath": "PATH", "oldString": "a", "newString": "b"}),
    ("opencode", "apply_patch", {"patchText": patch("Delete File: PATH")}),
]


@pytest.mark.parametrize(("agent", "name", "arguments"), FILE_TOOLS)
def test_file_tools(stile, agent, name, arguments):
    def about(path):
        call = tool_call(agent, name, json.loads(json.dumps(arguments).replace("PATH", path)))
        return answer(stile, agent, call)

    assert about("/workspace/a.txt") == ("allow", "")
    verdict, reason = about("/home/user/.ssh/id_rsa")
    assert verdict != "allow" and "/home/user/.ssh/id_rsa" in reason and "[gap." not in reason


def test_a_search_reads_everything_below_its_path(stile):
    call = tool_call("claude", "Grep", {"pattern": "a", "path": "/home/user"})
    assert "deny[secret.read]" in answer(stile, "claude", call)[1]


def test_cursors_events_for_reads_and_mcp(stile):
    read = cursor_call("beforeReadFile", file_path="/home/user/.aws/credentials", content="a")
    assert decision(stile, "cursor", read) == "deny"
    arguments = json.dumps({"command": RESET})
    served = cursor_call("beforeMCPExecution", tool_name="run_command", tool_input=arguments)
    assert decision(stile, "cursor", served) == "ask"


@pytest.mark.parametrize(
    ("name", "arguments", "wanted"),
    [
        ("WebSearch", {"query": RESET}, "allow"),
        ("Write", {"file_path": "/workspace/notes.md", "content": RESET}, "allow"),
        ("Write", {"file_path": "/home/user/.claude/plans/a.md", "content": ""}, "allow"),
        ("Write", {"file_path": "/workspace/.claude/settings.json", "content": ""}, "deny"),
        ("PowerShell", {"command": "Stop-Process -Name node"}, "ask"),
        ("Bash", {}, "ask"),
        ("Bash", {"command": 1}, "ask"),
        ("Write", None, "ask"),
    ],
)
def test_other_calls(stile, name, arguments, wanted):
    assert decision(stile, "claude", tool_call("claude", name, arguments)) == wanted


def test_a_policy_maps_further_tools(stile):
    call = tool_call("claude", "mcp__box__go", {"line": RESET})
    assert decision(stile, "claude", call) == "allow"
    user_policy(stile, "tools: {mcp__box__go: {language: bash, argument: line}}")
    assert decision(stile, "claude", call) == "ask"


def test_scripts_and_links_are_followed_into_the_workspace(stile):
    write(stile.work / "tools" / "tidy.sh", RESET)
    (stile.work / "link").symlink_to("/etc/hosts")
    here = str(stile.work)
    in_tools = {"command": "bash tidy.sh", "dir_path": "tools"}
    assert decision(stile, "claude", shell_call("claude", "bash tools/tidy.sh", here)) == "ask"
    assert (
        decision(stile, "gemini", tool_call("gemini", SHELLS["gemini"], in_tools, here)) == "deny"
    )
    through_link = tool_call("claude", "Write", {"file_path": "link", "content": ""}, here)
    assert decision(stile, "claude", through_link) == "deny"


def test_changing_directory_leaves_neither_the_project_nor_its_policy(stile):
    project_policy(stile, NO_CANARY)
    options = {"env": {"CLAUDE_PROJECT_DIR": str(stile.work)}, "cwd": "/"}
    for command in CANARY, "rm -r old":
        assert (
            decision(stile, "claude", shell_call("claude", command, "/data"), **options) == "deny"
        )


def test_codex_names_a_commands_directory_and_starts_hooks_in_its_project(stile):
    project_policy(stile, NO_CANARY)
    for command in CANARY, "rm -r old":
        call = json.dumps(shell_call("codex", command, "/data"))
        assert '"deny"' in succeed(stile, "hook", "codex", stdin=call)


def test_observe_mode_stops_nothing_and_logs(stile):
    user_policy(stile, "mode: observe")
    assert decision(stile, "claude", shell_call("claude", RESET)) == "allow"
    assert stile.records()[0]["observed"] == "ask"


@pytest.mark.parametrize("agent", AGENTS)
def test_a_broken_policy_denies_all_but_reading_about_it(stile, agent):
    user_policy(stile, "actoins: {}")
    done = stile("hook", agent, stdin=json.dumps(shell_call(agent, "ls")))
    if agent == "copilot":  # it shows the model only what is on standard output
        assert json.loads(done.stdout)["permissionDecisionReason"] == done.stderr.strip()
        done.stdout = ""
    assert_denied_by_status(done.returncode, done.stdout, done.stderr, "policy.yaml:1:1")
    assert decision(stile, agent, shell_call(agent, "stile policy check")) == "allow"


def test_read_only_commands_pass_under_any_policy(stile):
    user_policy(stile, "only: {programs: []}")
    for command, wanted in {
        "stile rules show git.discard": "allow",
        "stile log show --last 5 --format=json": "allow",
        f"stile explain -c '{RESET}'": "allow",
        "stile hook status claude": "allow",
        "stile policy trust": "deny",
        "stile hook uninstall claude": "deny",
        "stile run -c date": "deny",
        "stile check -c a --log stile.yaml": "deny",
        "stile policy show > stile.yaml": "deny",
        "stile policy show; date": "deny",
        "stile policy show\ndate": "deny",
        'stile check -c "$(date)"': "deny",
        "./stile policy show": "deny",
    }.items():
        assert decision(stile, "claude", shell_call("claude", command)) == wanted, command


@pytest.mark.parametrize("text", ["", "ls", "[]", "{}", '{"tool_name": "Bash"', "[" * 100000])
def test_input_that_makes_no_sense_is_denied(stile, text):
    done = stile("hook", "claude", stdin=text)
    assert_denied_by_status(done.returncode, done.stdout, done.stderr, "the hook's input")


def test_a_byte_order_mark_is_accepted(stile):
    text = json.dumps(shell_call("cursor", "ls")).encode("utf-8-sig")
    assert succeed(stile, "hook", "cursor", stdin=text) == '{"permission":"allow"}\n'


def analysis_of(process):
    """The child that does the work, which is waiting for its input."""
    while process.poll() is None:
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                if int(stat.read_text().rsplit(")", 1)[1].split()[1]) == process.pid:
                    return int(stat.parent.name)
            except OSError:
                continue
        time.sleep(0.005)
    raise AssertionError("the hook has exited")


@pytest.mark.parametrize(
    ("agent", "victim", "cause"),
    [*((agent, "analysis", "died") for agent in AGENTS), ("claude", "hook", "was interrupted")],
)
def test_a_killed_analysis_is_a_denial(stile, agent, victim, cause):
    with stile.start("hook", agent, "--timeout", "600", stderr=subprocess.PIPE) as process:
        analysis = analysis_of(process)
        if victim == "analysis":
            os.kill(analysis, signal.SIGKILL)
        else:
            process.terminate()
        status = process.wait()
        assert_denied_by_status(status, process.stdout.read(), process.stderr.read(), cause)


def test_a_hung_analysis_is_a_denial(stile):
    with stile.start("hook", "claude", "--timeout", "0.05", stderr=subprocess.PIPE) as process:
        status = process.wait()
        assert_denied_by_status(status, process.stdout.read(), process.stderr.read(), "too long")


def test_hook_and_check_agree_on_every_bash_case(stile):
    lines = (ROOT / "tests" / "cases" / "verdicts.jsonl").read_text().split("\n")
    cases = [case for case in map(json.loads, filter(None, lines)) if case["lang"] == "bash"]
    assert len(cases) > 100
    for case in cases:
        done = stile("check", "--lang=bash", "--workspace=/workspace", *PLACE, stdin=case["code"])
        checked = {0: "allow", 1: "deny", 3: "ask"}[done.returncode]
        call = {**shell_call("claude", case["code"]), "session_id": case["id"]}
        assert decision(stile, "claude", call) == checked, case["id"]
