"""Agents whose calls have a shape of their own. The calls are judged, never made."""

import json
import shutil
import subprocess

import pytest
from policies import CANARY, NO_CANARY, succeed, user_policy, write

RESET = "git reset --hard"
KEY = "/home/user/.ssh/id_rsa"


@pytest.mark.parametrize(
    ("event", "harmless", "stopped"),
    [
        ("pre_run_command", {"command_line": "ls"}, {"command_line": RESET}),
        ("pre_run_command", {"command_line": "rm a"}, {"command_line": "rm a", "cwd": "/etc"}),
        ("pre_read_code", {"file_path": "a"}, {"file_path": KEY}),
        ("pre_write_code", {"file_path": "a", "edits": []}, {"file_path": KEY, "edits": [{}]}),
        (
            "pre_mcp_tool_use",
            {"mcp_tool_name": "create_issue", "mcp_tool_arguments": {"title": RESET}},
            {"mcp_tool_name": "run_command", "mcp_tool_arguments": {"command": RESET}},
        ),
    ],
)
def test_windsurf_is_denied_by_status(stile, event, harmless, stopped):
    def hook(info):
        call = {"agent_action_name": event, "trajectory_id": "s1", "tool_info": info}
        done = stile("hook", "windsurf", "--home=/home/user", stdin=json.dumps(call))
        return done.returncode, done.stdout, done.stderr[:23]

    assert hook(harmless) == (0, "", "")
    assert hook(stopped) == (2, "", "stile blocked this call")
    assert stile.records()[0]["task"] == "s1"


@pytest.mark.parametrize("registered", ["vscode", "copilot", "claude"])
def test_vs_code_is_answered_whoever_the_hook_was_registered_for(stile, registered):
    call = {"hook_event_name": "PreToolUse", "cwd": "/workspace", "tool_name": "run_in_terminal"}
    stdin = json.dumps({**call, "tool_input": {"command": RESET}})
    answer = json.loads(succeed(stile, "hook", registered, stdin=stdin))
    assert answer["hookSpecificOutput"]["permissionDecision"] == "ask"


def test_clines_script_cancels_unless_stile_allows(stile):
    succeed(stile, "hook", "install", "cline")
    script = stile.home / "Documents/Cline/Hooks/PreToolUse"

    def cancels(command):
        use = {"toolName": "execute_command", "parameters": {"command": command}}
        call = {"hookName": "PreToolUse", "workspaceRoots": [str(stile.work)], "preToolUse": use}
        done = subprocess.run(
            [script], input=json.dumps(call), env=stile.env, capture_output=True, text=True
        )
        return json.loads(done.stdout)["cancel"]

    assert not cancels("ls") and cancels(RESET)
    user_policy(stile, "actoins: {}")
    assert cancels("ls")
    script.chmod(0o600)
    assert "not executable" in stile("hook", "status", "cline").stdout


# Each stands for the agent's side of its published interface.
LOAD = """
const [plugin, cwd, command, confirms] = process.argv.slice(1);
let handle;
(await import(plugin)).default({
  on: (event, handler) => (handle = handler),
  system: { workspaceRoot: cwd },
  helpers: { filePathFromURI: String, shellCommandFromToolCall: () => ({ command }) },
});
const event = { toolName: "bash", input: { command }, thread: { id: "s1" } };
const ui = { confirm: async () => confirms === "yes" };
const sessionManager = { getSessionId: () => "s1" };
console.log(JSON.stringify((await handle(event, { cwd, sessionManager, hasUI: true, ui })) ?? {}));
"""


def load_plugin(stile, agent, path):
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    succeed(stile, "hook", "install", agent)
    user_policy(stile, NO_CANARY)
    plugin = write(stile.home / "plugin.mjs", (stile.home / path).read_text())
    node = ["node", "--input-type=module", "-e", LOAD, plugin, stile.work]
    return lambda *words: json.loads(subprocess.check_output([*node, *words], env=stile.env))


def test_pi_puts_an_ask_to_its_user(stile):
    call = load_plugin(stile, "pi", ".pi/agent/extensions/stile.js")
    assert call("ls") == call(RESET, "yes") == {}
    assert call(RESET, "no")["block"] and call(CANARY, "yes")["block"]


def test_amp_rejects_unless_stile_allows(stile):
    call = load_plugin(stile, "amp", ".config/amp/plugins/stile.ts")
    assert call("ls") == {"action": "allow"}
    assert "deny[test.canary]" in call(CANARY)["message"]
    user_policy(stile, "actoins: {}")
    assert call("ls")["action"] == "reject-and-continue"
