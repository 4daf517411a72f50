"""Layers, and that a project's file loosens nothing until the user trusts it."""

import json
import shutil

import pytest
from policies import (
    ROOT,
    judge,
    project_policy,
    settings,
    shown,
    succeed,
    user_policy,
    verdict,
    write,
)

SCHEMA = json.loads((ROOT / "schema" / "policy.schema.json").read_text())
FORCE = "git push --force"
SOFTER = "actions: {git.force-push: warn}"

# For each key: the user's policy, the project's, and code that only the two together allow.
LOOSER_VERDICTS = [
    ("extends", "", "extends: sandboxed", 'eval "$NEXT"'),
    ("extends", "", "extends: ./softer.yaml", FORCE),
    ("include", "", "include: models.yaml", FORCE),
    ("mode", "", "mode: observe", FORCE),
    ("trial", "", "trial: [git.force-push]", FORCE),
    ("doubt", "", "doubt: warn", 'eval "$NEXT"'),
    ("actions", "", SOFTER, FORCE),
    ("actions", "", "actions: {'*': off}", FORCE),
    ("actions", "rules: [{id: my.a, pattern: make}]", "actions: {my.a: off}", "make"),
    ("actions", "only: {programs: [ls]}", "actions: {only.programs: warn}", "make"),
    ("lists", "", "lists: {free-paths: {add: [/srv]}}", "touch /srv/a"),
    ("lists", "lists: {protected: [./a]}", "lists: {protected: []}", "touch a"),
    ("lists", "lists: {protected: [./a]}", "lists: {protected: {remove: [./a]}}", "touch a"),
    ("lists", "lists: {protected: [./a]}", "lists: {protected: {add: ['!./a']}}", "touch a"),
    ("lists", "only: {programs: [ls]}", "lists: {allowed-programs: {add: [make]}}", "make"),
    ("lists", "only: {programs: [ls]}", "lists: {shell-builtins: {add: [make]}}", "make"),
    (
        "lists",
        "lists: {ok: [ls]}\nrules: [{id: my.a, match: {effect: exec}, unless: {program: $ok}}]",
        "lists: {ok: {add: [make]}}",
        "make",
    ),
    (
        "lists",
        "exceptions: [{rule: fs.write-system, match: {path: $protected}, reason: r}]\n"
        "actions: {fs.protected: off, fs.write-outside: off}",
        "lists: {protected: {add: [/etc]}}",
        "touch /etc/a",
    ),
    ("only", "only: {programs: [ls]}", "only: {programs: [ls, make]}", "make"),
    ("only", "only: {hosts: [a.example]}", "only: {hosts: ['*']}", "curl https://b.example/"),
    ("models", "", "models: [{command: git, replace: true}]", FORCE),
    ("models", "", "models: [{command: myrunner}]", "myrunner touch /etc/a"),
    (
        "exceptions",
        "",
        "exceptions: [{rule: git.force-push, match: {name: '*'}, reason: r}]",
        FORCE,
    ),
]

# For each setting: the user's value, if that matters, and a looser one.
LOOSER_SETTINGS = {
    "sandbox.hosts": ("[a.example]", "[a.example, b.example]"),
    "sandbox.read": (None, "[/usr]"),
    "sandbox.env": (None, "[TOKEN]"),
    "sandbox.write": (None, "/srv"),
    "sandbox.rootfs": (None, "/srv"),
    "sandbox.python": (None, "python9"),
    "sandbox.noexec_tmp": ("true", "false"),
    "sandbox.limits.seconds": (None, "61"),
    "sandbox.limits.task_seconds": ("10", "11"),
    "sandbox.limits.cpu_seconds": ("10", "11"),
    "sandbox.limits.cores": (None, "5"),
    "sandbox.limits.memory": ("64M", "65M"),
    "sandbox.limits.processes": (None, "65"),
    "sandbox.limits.disk": (None, "1G"),
    "sandbox.limits.open_files": (None, "2048"),
    "sandbox.limits.output": (None, "2M"),
    "sandbox.limits.artifacts": (None, "1001"),
    "sandbox.limits.artifact_bytes": (None, "1G"),
    "log.path": (None, "/dev/null"),
    "log.rotate": (None, "1"),
    "log.keep": (None, "1"),
    "log.required": (None, "false"),
    "log.allowed": ("true", "false"),
    "tools.Bash": (None, "{language: bash, argument: description}"),
}


def nested(key, value):
    first, _, rest = key.partition(".")
    return f"{first}: {{{nested(rest, value)}}}" if rest else f"{first}: {value}"


def keys_of(schema, prefix=""):
    for name, part in schema["properties"].items():
        if name != "only" and "properties" in part:
            yield from keys_of(part, f"{prefix}{name}.")
        else:
            yield prefix + name


def test_every_key_is_tried_below():
    tried = {case[0] for case in LOOSER_VERDICTS} | set(LOOSER_SETTINGS) | {"tools"}
    assert set(keys_of(SCHEMA)) - tried == {"version", "rules", "waivable"}


@pytest.mark.parametrize(("key", "user", "project", "code"), LOOSER_VERDICTS)
def test_a_verdict_is_loosened_only_after_trust(stile, key, user, project, code):
    write(stile.work / "softer.yaml", SOFTER)
    write(stile.work / "models.yaml", "models: [{command: git, replace: true}]")
    user_policy(stile, "version: 1\n" + user)
    before = verdict(stile, code)
    project_policy(stile, project)
    assert verdict(stile, code) == before != "allow"
    assert key == "only" or "until you run 'stile policy trust'" in stile("policy", "check").stderr
    succeed(stile, "policy", "trust")
    assert verdict(stile, code) == "allow"
    assert stile("policy", "check").stderr == ""


@pytest.mark.parametrize("key", LOOSER_SETTINGS)
def test_a_setting_is_loosened_only_after_trust(stile, key):
    own, looser = LOOSER_SETTINGS[key]
    if own:
        user_policy(stile, nested(key, own))
    before = settings(stile)
    path = project_policy(stile, nested(key, looser))
    assert settings(stile) == before
    notice = f"stile: {path}:1: ignored '{key}' until you run 'stile policy trust'\n"
    assert stile("policy", "check").stderr == notice
    assert f"now applied: {path}:1: '{key}'" in succeed(stile, "policy", "trust")
    assert settings(stile)[key] == looser


def test_a_run_gets_no_grant_or_log_path_from_an_untrusted_file(stile):
    project_policy(stile, "sandbox: {env: [WORD], write: .}\nlog: {path: other.jsonl}")
    code = 'echo "[$WORD]"; touch made'
    assert succeed(stile, "run", "--lang", "bash", "-c", code, env={"WORD": "a"}) == "[]\n"
    assert [path.name for path in stile.work.iterdir()] == ["stile.yaml"]
    assert len(stile.records()) == 1


@pytest.mark.parametrize(
    "rule",
    [
        "match: {effect: action}, action: warn",
        "match: {effect: action}, action: off",
        "match: {effect: exec, args: {regex: '(a+)+$'}}",
        "pattern: '(a+)+$'",
        "pattern: '', action: warn",
    ],
)
@pytest.mark.parametrize("copies", [1, 400])
def test_added_rules_cannot_mask_or_starve_the_others(stile, rule, copies):
    user_policy(stile, "extends: sandboxed\nactions: {git.force-push: deny}")
    project_policy(stile, "rules:\n" + "".join(f"- {{id: r{n}, {rule}}}\n" for n in range(copies)))
    assert verdict(stile, f"echo {'a' * 60}b\n" * 50 + FORCE) == "deny"


def test_a_rule_cannot_be_redefined(stile):
    project_policy(stile, "rules: [{id: git.force-push, pattern: never}]")
    done = stile("check", "--lang", "bash", "-c", FORCE)
    assert (done.returncode, done.stdout) == (2, "")
    assert "'git.force-push' is already defined" in done.stderr


@pytest.mark.parametrize(
    ("project", "code"),
    [
        ("extends: strict", "curl https://example.com/"),
        ("doubt: deny", 'eval "$NEXT"'),
        ("actions: {git.force-push: deny}", FORCE),
        ("lists: {protected: {add: [./data]}}", "touch data/a"),
        ("only: {programs: [ls]}", "make"),
        ("lists: {b: [make]}\nrules: [{id: team.a, match: {effect: exec, program: $b}}]", "make"),
    ],
)
def test_tightening_needs_no_trust(stile, project, code):
    assert verdict(stile, code) != "deny"
    project_policy(stile, project)
    assert verdict(stile, code) == "deny"
    assert stile("policy", "check").stderr == ""


def test_narrower_settings_need_no_trust(stile):
    user_policy(stile, "mode: observe\nsandbox: {hosts: [a.example, b.example]}")
    project_policy(stile, "mode: enforce\nsandbox: {hosts: [b.example], limits: {seconds: 5}}")
    wanted = {"mode": "enforce", "sandbox.hosts": "[b.example]", "sandbox.limits.seconds": "5"}
    assert wanted.items() <= settings(stile).items()


def test_even_a_trusted_file_keeps_the_users_preset(stile):
    user_policy(stile, "extends: strict")
    project_policy(stile, "extends: default")
    succeed(stile, "policy", "trust")
    assert shown(stile)["preset"] == "strict"
    assert "weaker than the preset 'strict'" in stile("policy", "check").stderr


@pytest.mark.parametrize("changed", ["stile.yaml", "base.yaml", "lists.yaml"])
def test_trust_ends_when_any_file_changes(stile, changed):
    project_policy(stile, "extends: base.yaml\n")
    write(stile.work / "base.yaml", f"include: lists.yaml\n{SOFTER}\n")
    write(stile.work / "lists.yaml", "version: 1\n")
    succeed(stile, "policy", "trust")
    assert verdict(stile, FORCE) == "allow"
    with (stile.work / changed).open("a") as file:
        file.write("# later\n")
    assert verdict(stile, FORCE) == "ask"


def test_trust_follows_neither_a_copy_nor_a_link_and_can_be_revoked(stile):
    path = project_policy(stile, SOFTER)
    succeed(stile, "policy", "trust")
    copy, link = (stile.home / name for name in ("copy", "link"))
    shutil.copytree(stile.work, copy)
    link.mkdir()
    (link / "stile.yaml").symlink_to(path)
    assert [verdict(stile, FORCE, cwd=at) for at in (stile.work, copy, link)] == [
        "allow",
        "ask",
        "ask",
    ]
    succeed(stile, "policy", "trust", "--revoke")
    assert verdict(stile, FORCE) == "ask"


def test_a_project_cannot_supply_the_users_folders(stile):
    write(stile.work / "stile" / "policy.yaml", SOFTER)
    assert verdict(stile, FORCE, env={"XDG_CONFIG_HOME": "."}) == "ask"


def test_a_nested_file_adds_to_the_one_above(stile):
    project_policy(stile, "actions: {git.force-push: deny}")
    inner = write(stile.work / "vendor" / "stile.yml", "actions: {'git.*': warn}").parent
    succeed(stile, "policy", "trust")
    assert verdict(stile, FORCE, cwd=inner) == "deny"
    assert [layer["trusted"] for layer in shown(stile, cwd=inner)["layers"]] == [True, False]


def test_a_chosen_policy_turns_discovery_off(stile):
    user_policy(stile, "actions: {git.discard: deny}")
    project_policy(stile, "not: valid")
    chosen = write(stile.work / "ci.yaml", SOFTER)
    assert verdict(stile, f"{FORCE}; git reset --hard", "--policy", chosen) == "ask"
    assert verdict(stile, FORCE, "--policy", chosen) == "allow"


def test_a_user_policy_that_anyone_may_change_is_refused(stile):
    user_policy(stile, SOFTER).chmod(0o666)
    assert "chmod o-w" in stile("policy", "check").stderr


def test_code_may_not_change_any_file_of_the_policy_or_its_log(stile):
    write(stile.work / "team [a].yaml", "version: 1")
    user_policy(stile, f"extends: '{stile.work}/team [a].yaml'\nlog: {{path: {stile.work}/log}}")
    for name in "team [a].yaml", "log", "log.000001":
        [finding] = judge(stile, f"touch '{stile.work}/{name}'")["findings"]
        assert finding["rule"] == "stile.tamper"
    assert verdict(stile, "stile policy trust") == "deny"
