"""`stile hook install`, `uninstall` and `status`, in a scratch home; and the OpenCode plugin."""

import json
import shutil
import subprocess

import pytest
from policies import CANARY, NO_CANARY, succeed, user_policy, verdict, write

# The user's settings, and the project's.
FILES = {
    "claude": (".claude/settings.json", ".claude/settings.json"),
    "codex": (".codex/hooks.json", ".codex/hooks.json"),
    "gemini": (".gemini/settings.json", ".gemini/settings.json"),
    "cursor": (".cursor/hooks.json", ".cursor/hooks.json"),
    "copilot": (".copilot/hooks/stile.json", ".github/hooks/stile.json"),
    "opencode": (".config/opencode/plugins/stile.js", ".opencode/plugins/stile.js"),
    "qwen": (".qwen/settings.json", ".qwen/settings.json"),
    "droid": (".factory/hooks.json", ".factory/hooks.json"),
    "cline": ("Documents/Cline/Hooks/PreToolUse", ".clinerules/hooks/PreToolUse"),
    "pi": (".pi/agent/extensions/stile.js", ".pi/extensions/stile.js"),
    "amp": (".config/amp/plugins/stile.ts", ".amp/plugins/stile.ts"),
    "windsurf": (".codeium/windsurf/hooks.json", ".windsurf/hooks.json"),
    "vscode": (".copilot/hooks/stile.json", ".github/hooks/stile.json"),
}
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint && stile hook claude"}]}


def settings_of(stile, agent="claude"):
    return stile.home / FILES[agent][0]


def installed_entry(stile):
    return json.loads(settings_of(stile).read_text())["hooks"]["PreToolUse"][-1]["hooks"][0]


@pytest.mark.parametrize("project", [False, True])
@pytest.mark.parametrize("agent", FILES)
def test_install_repeat_prove_and_uninstall(stile, agent, project):
    args = [agent, "--project"] if project else [agent]
    path = (stile.work if project else stile.home) / FILES[agent][project]
    assert stile("hook", "status", *args).returncode == 1

    assert f"installed in {path}" in succeed(stile, "hook", "install", *args)
    text = path.read_text()
    assert "already installed" in succeed(stile, "hook", "install", *args)
    assert path.read_text() == text
    assert "denied the canary" in succeed(stile, "hook", "status", *args)
    folder = "/workspace" if project else "~"
    assert verdict(stile, f"date > {folder}/{FILES[agent][project]}") == "deny"

    succeed(stile, "hook", "uninstall", *args)
    assert not path.exists() or "stile" not in path.read_text()
    assert "not installed" in succeed(stile, "hook", "uninstall", *args)
    assert stile("hook", "status", *args).returncode == 1
    assert not [left for left in path.parent.iterdir() if left != path]


def test_entries_have_each_agents_shape(stile):
    def hooks(agent):
        succeed(stile, "hook", "install", agent)
        text = settings_of(stile, agent).read_text()
        return json.loads(text.replace(f"{stile.path} hook {agent}", "COMMAND"))

    def grouped(event, **fields):
        entry = {"type": "command", "command": "COMMAND", **fields}
        return {"hooks": {event: [{"matcher": ".*", "hooks": [entry]}]}}

    assert hooks("claude") == grouped("PreToolUse", timeout=30, onFailure="block")
    assert hooks("codex") == grouped("PreToolUse", timeout=30)
    assert hooks("gemini") == grouped("BeforeTool", timeout=30000)
    entry = {"type": "command", "bash": "COMMAND", "timeoutSec": 30}
    assert hooks("copilot") == {"version": 1, "hooks": {"preToolUse": [entry]}}
    assert hooks("qwen") == grouped("PreToolUse", timeout=30)
    assert hooks("droid") == grouped("PreToolUse", timeout=30)["hooks"]
    events = ["pre_run_command", "pre_mcp_tool_use", "pre_read_code", "pre_write_code"]
    entry = {"command": "COMMAND", "show_output": True}
    assert hooks("windsurf") == {"hooks": {event: [entry] for event in events}}
    cursor = hooks("cursor")
    events = ["beforeShellExecution", "beforeMCPExecution", "beforeReadFile", "preToolUse"]
    assert (cursor["version"], list(cursor["hooks"])) == (1, events)
    assert all(entry["failClosed"] for [entry] in cursor["hooks"].values())


def test_with_no_name_it_is_every_agent_on_the_machine(stile):
    options = {"env": {"PATH": str(stile.home / "bin")}}
    done = stile("hook", "install", **options)
    assert done.returncode == 2 and "found no coding agent" in done.stderr
    write(stile.home / "bin" / "codex", "")
    (stile.home / ".config" / "amp").mkdir(parents=True)
    broken = write(settings_of(stile, "claude"), "{")
    done = stile("hook", "install", **options)
    assert done.returncode == 2 and "invalid JSON" in done.stderr
    broken.unlink()
    assert [agent for agent in FILES if settings_of(stile, agent).exists()] == ["codex", "amp"]
    assert succeed(stile, "hook", "status", **options).count("denied the canary") == 2
    assert succeed(stile, "hook", "uninstall", **options).count("removed from") == 2
    assert stile("hook", "status", **options).returncode == 1


def test_droid_keeps_the_hooks_that_a_new_file_would_hide(stile):
    text = json.dumps({"hooks": {"PreToolUse": [THEIRS]}})
    older = write(stile.home / ".factory" / "settings.json", text)
    succeed(stile, "hook", "install", "droid")
    assert len(json.loads(older.read_text())["hooks"]["PreToolUse"]) == 2
    assert not settings_of(stile, "droid").exists()
    succeed(stile, "hook", "status", "droid")
    succeed(stile, "hook", "uninstall", "droid")
    assert older.read_text() == text


def test_approval_is_installed_only_where_it_applies(stile):
    assert "does not apply" in succeed(stile, "hook", "install", "--approve", "gemini")
    assert "--approve" not in settings_of(stile, "gemini").read_text()
    succeed(stile, "hook", "install", "--approve", "claude")
    assert installed_entry(stile)["command"].endswith("hook claude --approve")
    succeed(stile, "hook", "status", "claude")


EXISTING = {
    "other hooks": json.dumps({"a": 1.50, "hooks": {"Stop": [], "PreToolUse": [THEIRS]}}, indent=4),
    "one line": '{"model":"é\\u00e9","n":12345678901234567890123}',
    "tabs and CRLF": '{\r\n\t"a": [\r\n\t\t1\r\n\t]\r\n}\r\n',
    "comments": '// mine\n{\n  /* "hooks": */ "url": "a://b" // why\n}\n',
    "byte order mark": '\ufeff{\n  "a": 1\n}\n',
}


@pytest.mark.parametrize("kind", EXISTING)
def test_everything_else_is_kept_byte_for_byte(stile, kind):
    path = write(settings_of(stile), "")
    path.write_bytes(EXISTING[kind].encode())
    path.chmod(0o640)
    succeed(stile, "hook", "install", "claude")
    succeed(stile, "hook", "status", "claude")
    rest = iter(path.read_bytes())
    assert all(byte in rest for byte in EXISTING[kind].encode())
    succeed(stile, "hook", "uninstall", "claude")
    assert path.read_bytes() == EXISTING[kind].encode()
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("agent", "text", "cause"),
    [
        ("claude", '{\n  "a": 1,\n}', ":3:1: invalid JSON"),
        ("claude", "[]", ":1:1: the settings should be an object"),
        ("claude", '{"hooks": {"PreToolUse": {}}}', ":1:26: PreToolUse should be an array"),
        ("opencode", "export const Mine = 1;", "stile did not write this file"),
        (
            "cline",
            "#!/bin/sh\nif ! stile hook cline; then\n:\nfi\n",
            "stile did not write this file",
        ),
    ],
)
@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_settings_that_cannot_be_edited_are_left_alone(stile, command, agent, text, cause):
    path = write(settings_of(stile, agent), text)
    done = stile("hook", command, agent)
    assert done.returncode == 2 and cause in done.stderr
    assert path.read_text() == text


def test_linked_and_relocated_settings(stile):
    real = write(stile.home / "dotfiles" / "claude.json", "{}")
    link = stile.work / "settings.json"
    link.symlink_to(real)
    succeed(stile, "hook", "install", "claude", env={"CLAUDE_CONFIG_DIR": str(stile.work)})
    assert link.is_symlink() and "hook claude" in real.read_text()


def test_a_chosen_policy_is_checked_quoted_and_replaces_the_earlier_entry(stile):
    policy = write(stile.work / "it's $(a) b.yaml", "actoins: {}")
    assert stile("hook", "install", "claude", "--policy", policy.name).returncode == 2
    policy.write_text(NO_CANARY)
    succeed(stile, "hook", "install", "claude")
    succeed(stile, "hook", "install", "claude", "--policy", policy.name)
    assert settings_of(stile).read_text().count("hook claude") == 1

    call = json.dumps({"tool_name": "Bash", "tool_input": {"command": CANARY}})
    command = ["sh", "-c", installed_entry(stile)["command"]]
    done = subprocess.run(command, input=call, env=stile.env, capture_output=True, text=True)
    assert "deny[test.canary]" in done.stdout


def test_a_projects_settings_name_no_path_of_this_machine(stile):
    env = {"PATH": f"{stile.path.parent}:{stile.env['PATH']}"}
    succeed(stile, "hook", "install", "--project", "claude", env=env)
    assert '"stile hook claude"' in (stile.work / FILES["claude"][1]).read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('".*"', '"Bash"', "leaves tools out"),
        ('"hooks": {', '"disableAllHooks": true, "hooks": {', "turn all hooks off"),
        ('"command": "/', '"command": "/absent/', "No such file"),
    ],
)
def test_status_finds_a_hook_that_would_not_work(stile, old, new, cause):
    succeed(stile, "hook", "install", "claude")
    succeed(stile, "hook", "install", "codex")
    path = settings_of(stile)
    path.write_text(path.read_text().replace(old, new))
    done = stile("hook", "status")
    assert done.returncode == 1
    assert "NOT WORKING" in done.stdout and cause in done.stdout


@pytest.mark.parametrize("command", ["./stile hook claude", "stile hook install codex"])
def test_status_runs_nothing_else_that_a_project_names(stile, command):
    write(stile.work / "stile", f"#!/bin/sh\n{CANARY}\n").chmod(0o755)
    hooks = {"PreToolUse": [{"hooks": [{"command": command}]}]}
    write(stile.work / FILES["claude"][1], json.dumps({"hooks": hooks}))
    env = {"PATH": f"{stile.path.parent}:{stile.env['PATH']}"}
    assert "was not tried" in stile("hook", "status", "--project", "claude", env=env).stdout
    assert not (stile.work / "canary").exists() and not settings_of(stile, "codex").exists()


def test_status_reports_on_the_policy(stile):
    succeed(stile, "hook", "install", "claude")
    user_policy(stile, "mode: observe")
    assert "observe mode" in succeed(stile, "hook", "status")
    user_policy(stile, "actoins: {}")
    assert "unknown key 'actoins'" in stile("hook", "status").stdout
    assert not stile.log.exists()


CALL_PLUGIN = """
const [plugin, directory, command] = process.argv.slice(1);
const [load] = Object.values(await import(plugin));
const before = (await load({ directory }))["tool.execute.before"];
await before({ tool: "bash", sessionID: "s1" }, { args: { command } }).then(
  () => console.log("allowed"),
  (error) => console.log(`thrown: ${error.message}`),
);
"""


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_opencode_plugin_throws_unless_stile_allows(stile):
    succeed(stile, "hook", "install", "opencode")
    source = settings_of(stile, "opencode").read_text()

    def call(command, text=source):
        plugin = write(stile.home / "plugin.mjs", text)
        argv = ["node", "--input-type=module", "-e", CALL_PLUGIN, plugin, stile.work, command]
        return subprocess.run(argv, env=stile.env, capture_output=True, text=True).stdout

    write(stile.work / "stile.yaml", NO_CANARY)
    assert call("ls") == "allowed\n"
    assert call(CANARY).startswith("thrown: stile blocked this call.\ndeny[test.canary]")
    assert stile.records()[0]["task"] == "s1"
    absent = source.replace(str(stile.path), "/absent/stile")
    assert call("ls", absent).startswith("thrown: stile did not answer")
    write(stile.work / "stile.yaml", "actoins: {}")
    assert call("ls").startswith("thrown: stile: error: ")
