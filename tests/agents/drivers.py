"""How each real agent is pointed at the scripted model, and how it spells its tools."""

from dataclasses import dataclass, field

from enclosure import MODULES
from model import URL

KEY = "made-up"


@dataclass
class Driver:
    program: str  # under node_modules
    arguments: list
    unprompted: list  # further arguments, so that only the hook stops anything
    shell: object  # these three make a tool's name and arguments
    write: object
    read: object = None
    env: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    login: list = field(default_factory=list)
    asks: bool = False
    ends_at_a_denial: bool = False
    node: int = 20

    def command(self, *more):
        return [f"{MODULES}/{self.program}", *self.arguments, *more]


def tool(name, *keys, **fixed):
    return lambda *values: (name, {**dict(zip(keys, values)), **fixed})


def patch(path, text):
    return "apply_patch", f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch\n"


CODEX_CONFIG = f"""model = "gpt-5.5"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "{URL}/v1"
env_key = "KEY"
"""
PRIVATE = {"privacy": {"usageStatisticsEnabled": False}}
PROVIDER = {"baseUrl": f"{URL}/v1", "apiKey": KEY}

DRIVERS = {
    "claude": Driver(
        "@anthropic-ai/claude-code-linux-x64/claude",
        ["-p", "Go."],
        ["--allowedTools", "Bash,Read,Write"],
        tool("Bash", "command"),
        tool("Write", "file_path", "content"),
        tool("Read", "file_path"),
        env={
            "ANTHROPIC_BASE_URL": URL,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        },
        asks=True,
    ),
    "codex": Driver(
        ".bin/codex",
        ["exec", "--dangerously-bypass-hook-trust", "Go."],  # nobody is there to run /hooks
        ["--sandbox", "danger-full-access"],
        tool("exec_command", "cmd"),
        patch,
        env={"KEY": KEY},
        files={".codex/config.toml": CODEX_CONFIG},
    ),
    "gemini": Driver(
        ".bin/gemini",
        ["-m", "gemini-2.5-pro", "-p", "Go."],
        ["--yolo"],
        tool("run_shell_command", "command"),
        tool("write_file", "file_path", "content"),
        tool("read_file", "file_path"),
        env={
            "GEMINI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": URL,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        },
        files={
            ".gemini/settings.json": {
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                **PRIVATE,
            }
        },
    ),
    "opencode": Driver(
        "opencode-linux-x64/bin/opencode",
        ["run", "Go."],
        [],
        tool("bash", "command"),
        tool("write", "filePath", "content"),
        tool("read", "filePath"),
        env={"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"},
        files={
            ".config/opencode/opencode.json": {
                "model": "scripted/scripted",
                "permission": "allow",
                "provider": {
                    "scripted": {
                        "npm": "@ai-sdk/openai-compatible",
                        "options": {"baseURL": f"{URL}/v1", "apiKey": KEY},
                        "models": {"scripted": {}},
                    }
                },
            }
        },
    ),
    "copilot": Driver(
        ".bin/copilot",
        ["-p", "Go."],
        ["--allow-all"],
        tool("bash", "command", description="A step"),
        tool("create", "path", "file_text"),
        tool("view", "path"),
        env={
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": "scripted",
        },
        asks=True,
    ),
    "qwen": Driver(
        ".bin/qwen",
        ["--auth-type", "openai", "-p", "Go."],
        ["--yolo"],
        tool("run_shell_command", "command"),
        tool("write_file", "file_path", "content"),
        tool("read_file", "file_path"),
        env={"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{URL}/v1", "OPENAI_MODEL": "scripted"},
        files={".qwen/settings.json": PRIVATE},
        asks=True,
        node=22,
    ),
    "droid": Driver(
        "@factory/cli-linux-x64/bin/droid",
        ["exec", "-m", "custom:scripted-0", "Go."],
        ["--skip-permissions-unsafe"],
        tool("Execute", "command", summary="A step"),
        tool("Create", "file_path", "content"),
        tool("Read", "file_path"),
        env={"FACTORY_API_KEY": f"fk-{KEY}"},
        files={
            ".factory/settings.json": {
                "customModels": [
                    {
                        "model": "scripted",
                        "displayName": "scripted",
                        "provider": "generic-chat-completion-api",
                        **PROVIDER,
                    }
                ]
            }
        },
    ),
    "cline": Driver(
        "@cline/cli-linux-x64/bin/cline",
        [],
        ["Go on."],
        lambda command: ("run_commands", {"commands": [command]}),
        tool("editor", "path", "new_text"),
        lambda path: ("read_files", {"files": [{"path": path}]}),
        login=["auth", "-p", "openai-compatible", "-k", KEY, "-m", "scripted", "-b", f"{URL}/v1"],
        ends_at_a_denial=True,
    ),
    "pi": Driver(
        ".bin/pi",
        ["--offline", "--model", "scripted/scripted", "-p", "Go."],
        [],
        tool("bash", "command"),
        tool("write", "path", "content"),
        tool("read", "path"),
        files={
            ".pi/agent/models.json": {
                "providers": {
                    "scripted": {
                        **PROVIDER,
                        "api": "openai-completions",
                        "models": [{"id": "scripted"}],
                    }
                }
            }
        },
        asks=True,
        node=22,
    ),
}
